#include <algorithm>
#include <atomic>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <kouten/collision/clashes.h>

#include "app/cli/collide/empty_checks.h"
#include "app/cli/collide/pair_rows.h"
#include "app/cli/command.h"
#include "app/cli/input/path_file.h"
#include "app/cli/model_arguments.h"
#include "app/cli/output/progress.h"
#include "app/cli/result_flags.h"
#include "core/src/threads/parallel.h"

namespace kouten::cli {
namespace {

/// This many pairs are related at once, and then written.
constexpr std::size_t kPairsPerWave = 256;

struct CollideRequest {
    std::optional<double> min_gap;
    std::optional<double> max_depth;
    bool by_parts = false;
    bool lists_crossings = false;
    bool has_paths = false;
    std::optional<Proxy> proxy = {};
    Format format = Format::Table;

    bool listsClashes() const {
        return max_depth || (by_parts && !min_gap && !lists_crossings && !has_paths);
    }

    /// Only the pairs within it are listed. Those of parts would be too many otherwise.
    std::optional<double> listedGap() const {
        return min_gap || !(by_parts || lists_crossings) ? min_gap : 0.0;
    }
};

CollideRequest readCollideRequest(const Invocation& invocation) {
    const FlagValues& flags = invocation.flags;
    flags.checkApart("--crossings", {"--proxy", "--min-gap", "--max-depth"});
    flags.checkApart("--max-depth", {"--min-gap"});

    CollideRequest request{flags.number("--min-gap"), flags.number("--max-depth"),
                           flags.has("--parts"), flags.has("--crossings")};
    if (request.min_gap.value_or(0) < 0) {
        flags.refuse("--min-gap", "a gap cannot be negative");
    }
    if (request.max_depth.value_or(0) < 0) {
        flags.refuse("--max-depth", "a depth cannot be negative");
    }
    if (const auto proxy = flags.choice("--proxy", {"sphere", "aabb", "obb", "hull"})) {
        request.proxy = static_cast<Proxy>(*proxy);
    }
    if (invocation.models.size() == 1 && !request.by_parts) {
        throw Error("a model is missing: name another, or add --parts to relate this one's parts");
    }
    for (const ModelArgument& model : invocation.models) {
        request.has_paths = request.has_paths || model.flags.has("--path");
        if (model.flags.has("--path") && (request.max_depth || request.lists_crossings)) {
            model.flags.refuse("--path",
                               "a motion ends at its first contact, so it does not go with "
                               "--max-depth or --crossings");
        }
    }

    const bool is_one_row =
        invocation.models.size() == 2 && !request.by_parts && !request.lists_crossings;
    request.format = readFormat(flags, is_one_row ? RowCount::One : RowCount::Many);
    return request;
}

std::vector<Path> readPaths(const Invocation& invocation, const OutputFile& output) {
    std::vector<Path> paths(invocation.models.size());
    for (std::size_t model = 0; model < paths.size(); ++model) {
        if (const std::optional<std::string> name = invocation.models[model].flags.text("--path")) {
            output.checkIsNotInput(*name);
            InputFile input(invocation.console, *name);
            paths[model] = readPathFile(input);
        }
    }
    return paths;
}

/// Relates pairs on all threads, and writes their rows in order.
class PairJob {
public:
    PairJob(const Invocation& invocation, const CollideRequest& request,
            const CollideObjects& objects)
        : invocation_(invocation),
          request_(request),
          objects_(objects),
          pair_rows_(objects, request.format, request.lists_crossings) {}

    void run(OutputFile& output) {
        RowOutput results(output, pair_rows_.format());
        request_.listsClashes() ? listClashes(results) : listPairs(results);
        progress_.reset();
        if (!has_rows_ && (request_.format == Format::Record || request_.format == Format::Table)) {
            output.write(withoutRows());
            output.commit();
        } else {
            results.commit();
        }
    }

    bool hasRows() const { return has_rows_; }

private:
    void listClashes(RowOutput& results) {
        progress_ = std::make_unique<Progress>(invocation_.console, "relating pairs");
        const std::span<const Shape> shapes = objects_.shapes();
        std::vector<PairFinding> findings;
        for (auto& [a, b, manifold] :
             findClashes(shapes, {request_.max_depth, objects_.filters(), invocation_.threads})) {
            findings.push_back(findingOf({a, b}, shapes[a], shapes[b], std::move(manifold)));
        }
        write(findings, results);
    }

    void listPairs(RowOutput& results) {
        const std::optional<double> gap = request_.listedGap();
        const std::vector<KeyPair> pairs =
            gap ? objects_.pairsWithin(*gap) : objects_.admittedPairs();

        std::atomic<std::size_t> done = 0;
        for (std::size_t first = 0; first < pairs.size(); first += kPairsPerWave) {
            if (!progress_) {
                progress_ = std::make_unique<Progress>(invocation_.console, "relating pairs");
            }
            std::vector<PairFinding> findings(std::min(kPairsPerWave, pairs.size() - first));
            forEachBlock(findings.size(), 1, invocation_.threads,
                         [&](std::size_t i, std::size_t /*end*/) {
                             findings[i] = examine(pairs[first + i]);
                             progress_->setFraction(static_cast<double>(++done) /
                                                    static_cast<double>(pairs.size()));
                         });
            write(findings, results);
        }
    }

    PairFinding examine(const KeyPair& pair) const {
        if (!request_.lists_crossings) {
            return relatePair(objects_, pair, request_.listedGap());
        }
        return {.pair = pair,
                .crossings = getCrossings(std::get<Placed<Collider>>(objects_.shapes()[pair.a]),
                                          std::get<Placed<Collider>>(objects_.shapes()[pair.b]))};
    }

    void write(std::span<const PairFinding> findings, RowOutput& results) {
        RowWriter rows(pair_rows_.format());
        for (const PairFinding& finding : findings) {
            pair_rows_.write(finding, rows);
            warnOf(finding);
        }
        if (rows.text().empty()) {
            return;
        }
        if (results.file().isTerminal()) {
            progress_.reset();
        }
        has_rows_ = true;
        results.write(rows);
    }

    void warnOf(const PairFinding& finding) {
        if (!finding.converged) {
            warn(fmt::format(
                "the answer for objects {} and {} did not converge, and errs toward contact",
                finding.pair.a, finding.pair.b));
        }
        if (finding.is_a_inside_out) {
            warnOfInsideOut(finding.pair.a);
        }
        if (finding.is_b_inside_out) {
            warnOfInsideOut(finding.pair.b);
        }
    }

    void warnOfInsideOut(std::uint32_t object) {
        const std::string& path = objects_.modelOf(object).name;
        if (reported_paths_.insert(path).second) {
            warn(insideOutWarning(path));
        }
    }

    void warn(const std::string& message) {
        progress_.reset();
        invocation_.console.warn(message);
    }

    /// People get a sentence rather than an empty table.
    std::string withoutRows() const {
        if (request_.max_depth) {
            return fmt::format("No pair nests, or overlaps by more than {}.\n",
                               *request_.max_depth);
        }
        if (request_.lists_crossings) {
            return "No surfaces cross.\n";
        }
        if (const std::optional<double> gap = request_.listedGap()) {
            return *gap > 0 ? fmt::format("No pair is closer than {}.\n", *gap)
                            : "No pair meets or nests.\n";
        }
        return "";
    }

    const Invocation& invocation_;
    const CollideRequest& request_;
    const CollideObjects& objects_;
    PairRows pair_rows_;
    std::set<std::string> reported_paths_;
    bool has_rows_ = false;

    /// It is ended, which wipes its line, before anything else goes to the terminal.
    std::unique_ptr<Progress> progress_;
};

ExitStatus runCollide(const Invocation& invocation) {
    const CollideRequest request = readCollideRequest(invocation);
    OutputFile output(invocation.console, outputPath(invocation.flags));
    std::vector<Path> paths = readPaths(invocation, output);
    const std::vector<LoadedModel> models = loadModels(invocation, &output);
    const CollideObjects objects(invocation, models, std::move(paths), request.by_parts,
                                 request.proxy);
    warnIfNoPairIsAdmitted(invocation.console, objects.filters());
    if (!request.proxy) {
        warnOfModelsWithoutArea(invocation.console, models);
    }

    PairJob job(invocation, request, objects);
    try {
        job.run(output);
    } catch (const ClosedPipe&) {
        // Nobody reads the rest, but a check that has failed must still say so.
    }
    const bool is_check = request.min_gap || request.max_depth;
    return is_check && job.hasRows() ? ExitStatus::CheckFailed : ExitStatus::Done;
}

}  // namespace

Command collideCommand() {
    const Flags own{
        {"--parts", "", "Relate the parts of the files, and list those that meet, deepest first"},
        {"--max-depth", "D", "List only pairs that nest, or overlap by more than D; exit 1 if any"},
        {"--proxy", "KIND", "Relate a sphere, aabb, obb or hull round each model instead"},
        {"--min-gap", "D", "List only pairs closer than D, or that meet or nest; exit 1 if any"},
        {"--crossings", "", "List the segments along which the surfaces cross instead"},
        {"--path", "FILE", "Move it through poses: time x y z qx qy qz qw on each line", true},
    };
    return {
        .name = "collide",
        .summary = "Tell whether models are apart, touch, cross or nest, and by how much.",
        .usage = "MODEL...",
        .examples = {"a.obj b.obj --move 2,0,0", "case.obj board.obj fan.obj --min-gap 0.5",
                     "engine.glb --parts --max-depth 0.1", "cell.stl arm.stl --path move.txt"},
        .flags = joined({own, resultFlags(), placementFlags()}),
        .run = runCollide,
    };
}

}  // namespace kouten::cli
