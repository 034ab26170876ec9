#include "app/cli/output/row_output.h"

#include <cstddef>
#include <utility>

namespace kouten::cli {
namespace {

constexpr std::string_view kSpoolName = "a temporary file for the rows";

Descriptor makeSpool() {
    Descriptor spool = openUnnamedFile(std::filesystem::temp_directory_path());
    if (!spool.isOpen()) {
        throw systemError(kSpoolName, "write", errno);
    }
    return spool;
}

void copySpool(const Descriptor& spool, OutputFile& output) {
    std::string bytes(std::size_t{1} << 16, '\0');
    for (std::ptrdiff_t at = 0, count = 0; (count = readSomeAt(spool.get(), bytes, at)) != 0;
         at += count) {
        if (count < 0) {
            throw systemError(kSpoolName, "read", errno);
        }
        output.write({bytes.data(), static_cast<std::size_t>(count)});
    }
}

}  // namespace

RowOutput::RowOutput(OutputFile& output, const RowFormat& format)
    : output_(output), format_(format) {
    if (format.isBinary()) {
        output.checkTakesBinary();
        if (!output.canRewind()) {
            spool_ = makeSpool();
        }
    }
}

void RowOutput::start() {
    if (!std::exchange(has_started_, true) && !spool_.isOpen()) {
        output_.write(format_.header());
    }
}

void RowOutput::write(const RowWriter& rows) {
    start();
    size_ += rows.text().size();
    if (!spool_.isOpen()) {
        output_.write(rows.text());
    } else if (const int failure = writeAll(spool_.get(), rows.text())) {
        throw systemError(kSpoolName, "write", failure);
    }
}

void RowOutput::commit() {
    start();
    if (format_.isBinary()) {
        const std::string header = format_.header(size_ / format_.nullRecord().size());
        if (spool_.isOpen()) {
            output_.write(header);
            copySpool(spool_, output_);
        } else {
            output_.rewrite(header.size() + size_, header);
        }
    }
    output_.commit();
}

}  // namespace kouten::cli
