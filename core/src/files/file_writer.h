#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/src/files/descriptor.h"
#include "core/src/files/temporary_file.h"

namespace kouten {

/// A regular file is replaced by commit() or not at all; a link is followed; a device, a pipe or an
/// open descriptor such as /dev/stdout is written as it is. Every failure throws Error.
class FileWriter {
public:
    /// Fails now if the file could not be written later on.
    explicit FileWriter(const std::filesystem::path& path);

    /// Writes to a copy of an open descriptor. The name is for messages.
    FileWriter(int descriptor, std::string name);

    const std::string& name() const { return name_; }

    /// Where the bytes go until commit().
    int descriptor() const { return file_.get(); }

    /// What was at the destination before, if anything.
    const std::optional<struct stat>& existing() const { return existing_; }

    void commit();

private:
    void writeToDescriptor(int descriptor);
    void writeToPath(const std::filesystem::path& path);

    std::string name_;
    std::optional<struct stat> existing_;
    TemporaryFile temporary_;
    Descriptor file_;
};

/// Writes a whole file through a FileWriter.
void writeWholeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace kouten
