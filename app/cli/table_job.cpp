#include "app/cli/table_job.h"

#include <algorithm>
#include <chrono>
#include <vector>

#include <fmt/format.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include "app/cli/input/table_reader.h"
#include "app/cli/output/progress.h"
#include "core/src/threads/parallel.h"

namespace kouten::cli {
namespace {

/// How long a pipe may stay empty before its writer is taken to be waiting for results.
constexpr std::chrono::milliseconds kPatience(1);

/// With two blocks to a thread, none idles while its block awaits its turn to be written.
constexpr std::size_t kBlocksPerThread = 2;

/// Results are gathered up to this many bytes, and then have to be written. Only rays with many
/// hits each come near it.
constexpr std::size_t kMaxResultSize = std::size_t{4} << 20;

/// Rows that are still to be answered, and the results that are still to be written.
struct Share {
    RowWriter results;
    std::span<const Row> rows;
    std::uint64_t first = 0;

    /// Moves the first rows to another share.
    void give(std::size_t count, Share& other) {
        other.rows = rows.first(std::min(count, rows.size()));
        other.first = first;
        rows = rows.subspan(other.rows.size());
        first += other.rows.size();
    }
};

struct JobBlock {
    TableBlock table;
    Share share;
};

class TablePipeline {
public:
    explicit TablePipeline(const TableJob& job)
        : job_(job),
          reader_(openTableReader(job.input, job.kind)),
          progress_(job.console, fmt::format("{}s", rowNoun(job.kind)), job.output.file()),
          input_size_(job.input.sizeLeft().value_or(0)),
          blocks_(kBlocksPerThread * tbb::this_task_arena::max_concurrency(),
                  JobBlock{.share = {RowWriter(job.output.format())}}) {}

    /// Returns the count of rows.
    std::uint64_t run() {
        constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
        constexpr auto kParallel = tbb::filter_mode::parallel;
        const auto stage = [](tbb::filter_mode mode, auto step) {
            return tbb::make_filter<JobBlock*, JobBlock*>(mode, [step](JobBlock* block) {
                step(*block);
                return block;
            });
        };
        const auto stages =
            tbb::make_filter<void, JobBlock*>(kInOrder, [this](auto& flow) { return read(flow); }) &
            stage(kParallel, [this](JobBlock& block) { reader_->parse(block.table); }) &
            stage(kInOrder, [this](JobBlock& block) { number(block); }) &
            stage(kParallel, [this](JobBlock& block) { answer(block.share); }) &
            tbb::make_filter<JobBlock*, void>(kInOrder, [this](auto* block) { write(*block); });

        // The pipeline stops when the input pauses. Only its first read may wait: a thread that
        // waited later could hold up results, or an error, that the input's writer is waiting for.
        while (!has_ended_) {
            blocks_read_ = 0;
            tbb::parallel_pipeline(blocks_.size(), stages);
        }
        return row_count_;
    }

private:
    JobBlock* read(tbb::flow_control& flow) {
        if (has_ended_ || (blocks_read_ > 0 && !job_.input.becomesReady(kPatience))) {
            flow.stop();
            return nullptr;
        }

        // Blocks leave in order, so the oldest is free again.
        JobBlock& block = blocks_[blocks_read_++ % blocks_.size()];
        reader_->read(block.table);
        has_ended_ = block.table.is_last;
        if (const std::optional<std::uint64_t> left = job_.input.sizeLeft();
            left && input_size_ > 0) {
            progress_.setFraction(1 -
                                  static_cast<double>(*left) / static_cast<double>(input_size_));
        }
        return &block;
    }

    void number(JobBlock& block) {
        reader_->finish(block.table);
        block.share.rows = block.table.rows;
        block.share.first = row_count_;
        row_count_ += block.table.rows.size();
    }

    /// Answers rows until none is left, or the results have to be written.
    void answer(Share& share) const {
        // A binary record has room for the longest name, however long that is.
        const std::size_t record_size = job_.output.format().nullRecord().size();
        const std::size_t batch_size =
            std::min(job_.batch_size, kMaxResultSize / (record_size + 1) + 1);

        share.results.clear();
        while (!share.rows.empty() && share.results.text().size() < kMaxResultSize) {
            const std::span<const Row> batch =
                share.rows.first(std::min(batch_size, share.rows.size()));
            job_.answer(share.first, batch, share.results);
            share.rows = share.rows.subspan(batch.size());
            share.first += batch.size();
        }
    }

    void write(JobBlock& block) {
        job_.output.write(block.share.results);
        if (!block.share.rows.empty()) {
            writeRest(block.share, block.table.rows.size() - block.share.rows.size());
        }
        if (block.table.fault) {
            throw Error(*block.table.fault);
        }
        progress_.setCount(block.share.first);
    }

    /// For a block whose results were full after `fitting` rows. The threads share out the rest.
    void writeRest(Share& rest, std::size_t fitting) {
        const std::size_t share_size = std::min(fitting / 2, rest.rows.size() / blocks_.size()) + 1;
        std::vector<Share> shares(blocks_.size(), {RowWriter(job_.output.format())});
        while (!rest.rows.empty()) {
            for (Share& share : shares) {
                rest.give(share_size, share);
            }
            forEachBlock(shares.size(), 1, 0,
                         [&](std::size_t i, std::size_t /*end*/) { answer(shares[i]); });
            for (Share& share : shares) {
                for (job_.output.write(share.results); !share.rows.empty();
                     job_.output.write(share.results)) {
                    answer(share);
                }
            }
        }
    }

    const TableJob& job_;
    std::unique_ptr<TableReader> reader_;
    Progress progress_;
    std::uint64_t input_size_;
    std::vector<JobBlock> blocks_;
    std::size_t blocks_read_ = 0;
    bool has_ended_ = false;
    std::uint64_t row_count_ = 0;
};

}  // namespace

void runTableJob(const TableJob& job) {
    if (TablePipeline(job).run() == 0) {
        job.console.warn(fmt::format("{}: there are no {}s below the header", job.input.name(),
                                     rowNoun(job.kind)));
    }
}

}  // namespace kouten::cli
