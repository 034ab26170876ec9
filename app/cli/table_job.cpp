#include "app/cli/table_job.h"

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

/// About a thousand rays, whose text, hits and answers together stay in one core's cache.
constexpr std::size_t kBlockBytes = std::size_t{1} << 16;

/// How long a pipe may stay empty before its writer is taken to be waiting for answers.
constexpr std::chrono::milliseconds kPatience(1);

/// With two blocks to a thread, none idles while its block awaits its turn to be written.
constexpr std::size_t kBlocksPerThread = 2;

struct JobBlock {
    TableBlock table;
    RowWriter answers;
    std::uint64_t first_row = 0;
};

class TablePipeline {
public:
    TablePipeline(const TableJob& job, TableReader& reader, Progress& progress)
        : job_(job),
          reader_(reader),
          progress_(progress),
          blocks_(kBlocksPerThread * tbb::this_task_arena::max_concurrency(),
                  JobBlock{.answers = RowWriter(job.format)}) {}

    /// Runs until the input ends or pauses. Only its first read may wait: a thread that waited
    /// later could hold up answers, or an error, that the writer of the input is waiting for.
    void runUntilPause() {
        constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
        constexpr auto kParallel = tbb::filter_mode::parallel;
        const auto stage = [this](tbb::filter_mode mode, void (TablePipeline::*step)(JobBlock&)) {
            return tbb::make_filter<JobBlock*, JobBlock*>(mode, [this, step](JobBlock* block) {
                (this->*step)(*block);
                return block;
            });
        };

        cut_count_ = 0;
        tbb::parallel_pipeline(
            blocks_.size(),
            tbb::make_filter<void, JobBlock*>(kInOrder, [this](auto& flow) { return cut(flow); }) &
                stage(kParallel, &TablePipeline::parse) & stage(kInOrder, &TablePipeline::number) &
                stage(kParallel, &TablePipeline::answer) &
                tbb::make_filter<JobBlock*, void>(kInOrder,
                                                  [this](auto* block) { write(*block); }));
    }

private:
    JobBlock* cut(tbb::flow_control& flow) {
        if (reader_.isAtEnd() || (cut_count_ > 0 && !job_.input.becomesReady(kPatience))) {
            flow.stop();
            return nullptr;
        }

        // Blocks leave in order, so the oldest is free again.
        JobBlock& block = blocks_[cut_count_++ % blocks_.size()];
        reader_.cut(block.table);
        progress_.setFraction(job_.input.fraction());
        return &block;
    }

    void parse(JobBlock& block) { reader_.parse(block.table); }

    void number(JobBlock& block) {
        reader_.accept(block.table);
        block.first_row = row_count_;
        row_count_ += block.table.rows.values.size() / valueCount(job_.kind);
    }

    void answer(JobBlock& block) {
        block.answers.clear();
        job_.answer(block.first_row, block.table.rows.values, block.answers);
    }

    void write(const JobBlock& block) {
        job_.output.write(block.answers.text());
        reader_.checkFault(block.table);
        progress_.setCount(block.first_row +
                           block.table.rows.values.size() / valueCount(job_.kind));
    }

    const TableJob& job_;
    TableReader& reader_;
    Progress& progress_;
    std::vector<JobBlock> blocks_;
    std::size_t cut_count_ = 0;
    std::uint64_t row_count_ = 0;
};

}  // namespace

void runTableJob(const TableJob& job) {
    std::string bytes;
    TableReader reader(job.input.name(), job.kind, [&]() -> std::string_view {
        bytes.clear();
        job.input.read(bytes, kBlockBytes);
        return bytes;
    });

    if (const std::optional<std::string> warning = reader.warning()) {
        job.console.warn(*warning);
    }
    job.output.write(job.format.header());

    Progress progress(job.console, fmt::format("{}s", rowNoun(job.kind)), job.output);
    withThreads(job.threads, [&] {
        TablePipeline pipeline(job, reader, progress);
        while (!reader.isAtEnd()) {
            pipeline.runUntilPause();
        }
    });
}

}  // namespace kouten::cli
