#pragma once

// An interpreter for VCSSL. It knows System, Math, Time, Text and File, and is handed any other
// library.
//
// The finer rules of the language, beyond docs/scripts.md:
// - Names have letters of any script, digits and `_`. A full-width space is a space.
// - Evaluation is from left to right, but an assignment's value comes before its target, and an
//   index before its array. A list sets an array's size. A call may end in a comma.
// - A global may be declared again with the same type. `public` and `protected` change nothing.
// - Conversions rank from none, through int to float, float to int, to a string and from a string
//   (a float is preferred), to from an array. Among equal overloads, a fixed list of parameters
//   beats a variadic one, and a file's own function beats another file's, which beats a library's.
//   Of two with the same parameters, the later is called.
// - An imported file runs once, before its importer, and cycles do no harm. It is sought beside the
//   file that names it, then beside the script. A file with the name of a standard library is read
//   from beside the script only if the script cannot do without it, and from another folder unless
//   it has errors. Importing a known library that is not supported does no harm.
// - There is a warning for a script whose functions nothing calls, and for a handler whose
//   parameters or case fit no form.
//
// What the original does in these cases is not known, so they are our choices:
// - `free`, `confirm`, `hide`, `show`, `clear`, `flush`, the clock's functions but for `second()`,
//   and `EOL LF CR INF NAN INT_MAX INT_MIN FLOAT_MAX` may not run there.
// - A script without a window ends by itself. Bools and numbers convert only by a cast. `hex`,
//   `bin` and `oct` give the 64 bits of a negative number. `splitText` keeps empty pieces.
// - A file's encoding is guessed for reading, and UTF-8 for writing, unless it is given. `readln`
//   gives an empty array after the last line. Nothing goes between the values of two `write` calls.
// - Every file sees what any file imports. An imported `main` is called only if the script has none
//   and does not use the framework. The script's own replaces the framework's. What `main` returns
//   is ignored.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "app/script/library.h"

namespace kouten::script {

inline constexpr std::size_t kMaxScriptMebibytes = 16;

/// Throws Error if a file is too large to be a script.
void checkScriptSize(std::string_view name, std::size_t bytes);

/// A file's bytes, or nothing if there is no such file. Throws Error if it cannot be read.
std::optional<std::string> readScriptFile(const std::filesystem::path& path);

struct Options {
    Host host;

    /// Besides those that it knows.
    std::vector<Library> libraries;

    /// If set, it is called once the script has been checked, and must call `run`.
    std::function<void(Runtime& runtime, const std::function<void()>& run)> supervise;

    /// If set, it is called before each call of a library's function, and may throw Error.
    std::function<void(const Signature& signature)> before_call;

    /// Reads what is imported or included.
    std::function<std::optional<std::string>(const std::filesystem::path&)> read = readScriptFile;

    /// For strings, arrays and structs together.
    std::size_t memory_bytes = std::size_t{2} << 30;

    /// The most statements that may run.
    std::uint64_t steps = std::numeric_limits<std::uint64_t>::max();
};

/// Checks a script and what it imports, runs it, and returns the status that it gave to `exit`,
/// or 0. Throws Error, as `file:line: cause`. Call it withLargeStack to allow deep recursion.
int runScript(const std::filesystem::path& path, std::string_view bytes, const Options& options);

}  // namespace kouten::script
