#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "app/script/library.h"
#include "core/src/files/descriptor.h"

namespace kouten::script {

/// A file's bytes. It stops once there are more than `limit`. Throws Error, naming the file.
std::string readBytes(const std::string& path, std::size_t limit);

/// A file's text in UTF-8. The encoding is guessed if none is given. Throws Error, naming the file.
std::string readTextFile(const std::string& path, const std::string& encoding);

/// A file that a script has opened. One for reading is read whole at once. One for writing keeps
/// nothing back, so that a failure is told at the line that writes. Each call throws Error.
class OpenFile {
public:
    /// `mode` is "r", "w" or "a", perhaps followed by "tsv" or "csv".
    OpenFile(const Host& host, const std::string& path, std::string_view mode,
             std::string encoding);

    /// What goes between the values of a row: nothing, a tab or a comma.
    std::string_view separator() const { return separator_; }

    void write(std::string_view text);

    /// The next line, split as the mode says. Empty after the last.
    std::vector<std::string_view> readLine();

    std::size_t countLines() const;

    std::size_t bytesHeld() const { return text_.size(); }

    void close();

private:
    void requireReading() const;

    std::string path_;
    std::string encoding_;
    std::string_view separator_;

    /// Not open if the file is for reading.
    Descriptor output_;
    bool is_at_start_ = true;

    /// Each line ends in a line feed.
    std::string text_;
    std::size_t line_count_ = 0;
    std::size_t next_line_ = 0;
};

/// The files of one run, by id.
class OpenFiles {
public:
    std::int64_t add(OpenFile file);

    /// Each throws Error unless that file is open.
    OpenFile& at(std::int64_t id);
    void close(std::int64_t id);

private:
    std::map<std::int64_t, OpenFile> files_;
    std::int64_t last_id_ = 0;
    std::size_t bytes_held_ = 0;
};

}  // namespace kouten::script
