#include "app/cli/input/table_reader.h"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "app/cli/input/binary_reader.h"
#include "app/cli/input/json_input.h"
#include "app/cli/input/text_table.h"
#include "core/src/text/text.h"

namespace kouten::cli {

std::unique_ptr<TableReader> openTableReader(InputFile& input, TableKind kind) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kOtherFormats{{
        {"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV, or the array as .npy"},
        {"\xD0\xCF\x11\xE0", "an Excel workbook; save the sheet as CSV"},
        {"\x1F\x8B", "compressed; pipe it through zcat, and name - as the file"},
        {"\x89PNG", "a picture, not a table"},
        {"PAR1", "a Parquet file; save it as CSV"},
        {"<!DOCTYPE", "a web page, not a table"},
    }};

    // It waits only while the bytes may yet match, as their writer may be awaiting an answer.
    const auto starts_with = [&](std::string_view magic) {
        while (magic.starts_with(input.buffered()) && input.readMore()) {
        }
        return input.buffered().starts_with(magic);
    };
    for (const auto& [magic, advice] : kOtherFormats) {
        if (starts_with(magic)) {
            throw Error(input.name(), fmt::format("this is {}", advice));
        }
    }

    if (starts_with("\x93NUMPY")) {
        return openNpy(input, kind);
    }
    if (starts_with("{\"") || starts_with("{ \"")) {
        return openJson(input, kind);
    }
    if (starts_with("ply\n") || starts_with("ply\r")) {
        return openPly(input, kind);
    }
    if (starts_with("# .PCD") || starts_with("VERSION .7") || starts_with("VERSION 0.7") ||
        lowerCase(input.name()).ends_with(".pcd")) {
        return openPcd(input, kind);
    }
    return openText(input, kind);
}

}  // namespace kouten::cli
