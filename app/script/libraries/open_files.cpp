#include "app/script/libraries/open_files.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "app/script/parse/source_text.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

/// For all the files that are open at once.
constexpr std::size_t kMaxHeldBytes = std::size_t{1} << 30;
constexpr std::size_t kMaxOpenFiles = 100'000;

/// Opens a file for writing if it lies within a writable folder, once its links are followed.
Descriptor openForWriting(const Host& host, const std::string& path, bool append) {
    namespace fs = std::filesystem;

    std::error_code failure;
    fs::path real = fs::canonical(path, failure);
    if (failure) {
        real = fs::canonical(fs::path(".") / fs::path(path).parent_path(), failure) /
               fs::path(path).filename();
    }
    if (failure) {
        throw systemError(printable(path), "write", failure.value());
    }

    const auto holds_file = [&](const fs::path& given) {
        const fs::path folder = fs::canonical(given, failure);
        return !failure && std::ranges::mismatch(folder, real).in1 == folder.end();
    };
    if (std::ranges::none_of(host.writable_folders, holds_file)) {
        throw Error(printable(path),
                    fmt::format("a script may write only within its own folder and the current "
                                "one; to allow this, run it with --allow-write {}",
                                printable(real.parent_path().string())));
    }

    // A link that is still there points at nothing yet, and could lead anywhere.
    Descriptor file = openToWrite(real, append);
    if (!file.isOpen()) {
        throw systemError(printable(path), "write", errno);
    }
    return file;
}

}  // namespace

std::string readBytes(const std::string& path, std::size_t limit) {
    const Descriptor file = openToRead(path);
    if (!file.isOpen()) {
        throw systemError(printable(path), "read", errno);
    }
    std::string bytes;
    std::array<char, 1 << 16> block{};
    for (std::ptrdiff_t size = -1; size != 0 && bytes.size() <= limit;) {
        size = readSome(file.get(), block);
        if (size < 0) {
            throw systemError(printable(path), "read", errno);
        }
        bytes.append(block.data(), static_cast<std::size_t>(size));
    }
    return bytes;
}

std::string readTextFile(const std::string& path, const std::string& encoding) {
    const std::string bytes = readBytes(path, kMaxHeldBytes);
    if (bytes.size() > kMaxHeldBytes) {
        throw Error(printable(path), "a script may read files of at most 1 GiB");
    }
    return decodeText(bytes, encoding.empty() ? detectEncoding(bytes) : encoding).text;
}

OpenFile::OpenFile(const Host& host, const std::string& path, std::string_view mode,
                   std::string encoding)
    : path_(host.resolve(path)), encoding_(std::move(encoding)) {
    const std::string_view table = mode.substr(mode.empty() ? 0 : 1);
    if (mode.find_first_of("rwa") != 0 || !(table.empty() || table == "tsv" || table == "csv")) {
        throw Error(
            fmt::format("open: {} is no mode; use one such as READ or WRITE_CSV", quote(mode)));
    }
    if (!encodeText("", encoding_)) {
        throw Error(fmt::format("open: the encoding {} is not known", quote(encoding_)));
    }
    separator_ = table.empty() ? "" : (table == "tsv" ? "\t" : ",");

    if (mode[0] == 'r') {
        text_ = withPlainLineEnds(readTextFile(path_, encoding_));
        text_ += text_.empty() || text_.ends_with('\n') ? "" : "\n";
        line_count_ = static_cast<std::size_t>(std::ranges::count(text_, '\n'));
    } else {
        output_ = openForWriting(host, path_, mode[0] == 'a');
        is_at_start_ = seekToEnd(output_.get()) <= 0;
    }
}

void OpenFile::write(std::string_view text) {
    if (!output_.isOpen()) {
        throw Error(printable(path_), "it was opened for reading, not writing");
    }

    // UTF-16 starts with a byte order mark, which this lead takes with it.
    const std::string lead = is_at_start_ ? "" : " ";
    const std::optional<std::string> bytes = encodeText(lead + std::string(text), encoding_);
    if (!bytes) {
        throw Error(printable(path_),
                    fmt::format("{} lacks a character of {}", printable(encoding_), quote(text)));
    }
    const std::size_t skipped = encodeText(lead, encoding_).value_or("").size();
    if (const int failure = writeAll(output_.get(), std::string_view(*bytes).substr(skipped))) {
        throw systemError(printable(path_), "write", failure);
    }
    is_at_start_ = is_at_start_ && text.empty();
}

std::vector<std::string_view> OpenFile::readLine() {
    requireReading();
    if (next_line_ == text_.size()) {
        return {};
    }
    const std::size_t start = std::exchange(next_line_, text_.find('\n', next_line_) + 1);
    const std::string_view line = std::string_view(text_).substr(start, next_line_ - 1 - start);
    if (separator_ != "\t") {
        return splitAtAny(line, separator_);
    }
    std::vector<std::string_view> words = splitAtAny(line, " \t");
    std::erase(words, "");
    return words;
}

std::size_t OpenFile::countLines() const {
    requireReading();
    return line_count_;
}

void OpenFile::close() {
    if (const int failure = output_.close()) {
        throw systemError(printable(path_), "write", failure);
    }
}

void OpenFile::requireReading() const {
    if (output_.isOpen()) {
        throw Error(printable(path_), "it was opened for writing, not reading");
    }
}

std::int64_t OpenFiles::add(OpenFile file) {
    if (bytes_held_ + file.bytesHeld() > kMaxHeldBytes || files_.size() == kMaxOpenFiles) {
        throw Error("open: too much is open at once; close the files that have been read");
    }
    bytes_held_ += file.bytesHeld();
    files_.emplace(++last_id_, std::move(file));
    return last_id_;
}

OpenFile& OpenFiles::at(std::int64_t id) {
    const auto found = files_.find(id);
    if (found == files_.end()) {
        throw Error(id > 0 && id <= last_id_ ? fmt::format("file {} has been closed", id)
                                             : fmt::format("{} is not the id of a file", id));
    }
    return found->second;
}

void OpenFiles::close(std::int64_t id) {
    OpenFile file = std::move(at(id));
    files_.erase(id);
    bytes_held_ -= file.bytesHeld();
    file.close();
}

}  // namespace kouten::script
