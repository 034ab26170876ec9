#include <ctime>

#include "app/script/libraries/standard.h"
#include "core/src/platform/system.h"

namespace kouten::script {
namespace {

/// A field of the local time, with the number that its count starts from added.
template <int std::tm::*Field, int Start = 0>
int readClock() {
    return localTimeNow().*Field + Start;
}

std::int64_t wholeSeconds(std::int64_t milliseconds) {
    return milliseconds / 1000 - (milliseconds % 1000 < 0 ? 1 : 0);
}

}  // namespace

Library timeLibrary() {
    Library library{.name = "Time"};
    Binder bind(library);
    bind.function(
        "millisecond", +[](std::int64_t span) { return span; });
    bind.function("second", wholeSeconds);

    bind.function("second", readClock<&std::tm::tm_sec>);
    bind.function("minute", readClock<&std::tm::tm_min>);
    bind.function("hour", readClock<&std::tm::tm_hour>);
    bind.function("day", readClock<&std::tm::tm_mday>);
    bind.function("month", readClock<&std::tm::tm_mon, 1>);
    bind.function("year", readClock<&std::tm::tm_year, 1900>);
    return library;
}

}  // namespace kouten::script
