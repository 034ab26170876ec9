#include "app/cli/output/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <fmt/format.h>

namespace kouten::cli {

OutputFile::OutputFile(const Console& console, const std::string& path)
    : file_(path == "-" ? FileWriter(console.out, "standard output") : FileWriter(path)),
      standard_input_(console.in) {}

void OutputFile::checkIsNotInput(const std::filesystem::path& input) const {
    const std::optional<struct stat>& existing = file_.existing();
    if (!existing || !S_ISREG(existing->st_mode)) {
        return;
    }

    struct stat status {};

    const bool is_standard = input == "-";
    const int failed =
        is_standard ? ::fstat(standard_input_, &status) : ::stat(input.c_str(), &status);
    if (failed == 0 && status.st_dev == existing->st_dev && status.st_ino == existing->st_ino) {
        throw Error(file_.name(),
                    fmt::format("refusing to overwrite an input ({}); name another file",
                                is_standard ? "standard input" : input.string()));
    }
}

bool OutputFile::isTerminal() const {
    return ::isatty(file_.descriptor()) != 0;
}

void OutputFile::checkTakesBinary() const {
    if (isTerminal()) {
        throw Error(file_.name(), "refusing to write binary data to a terminal");
    }
}

void OutputFile::write(std::string_view bytes) {
    const int failure = writeAll(file_.descriptor(), bytes);
    if (failure == EPIPE) {
        throw ClosedPipe();
    }
    if (failure != 0) {
        throw systemError(file_.name(), "write", failure);
    }
}

bool OutputFile::canRewind() const {
    const int descriptor = file_.descriptor();
    return ::lseek(descriptor, 0, SEEK_CUR) >= 0 && (::fcntl(descriptor, F_GETFL) & O_APPEND) == 0;
}

void OutputFile::rewrite(std::uint64_t distance, std::string_view bytes) {
    const off_t end = ::lseek(file_.descriptor(), 0, SEEK_CUR);
    ::lseek(file_.descriptor(), end - static_cast<off_t>(distance), SEEK_SET);
    write(bytes);
    ::lseek(file_.descriptor(), end, SEEK_SET);
}

}  // namespace kouten::cli
