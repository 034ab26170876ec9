#include <algorithm>
#include <atomic>
#include <cmath>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <kouten/collision/relate.h>

#include "app/cli/collide/empty_checks.h"
#include "app/cli/collide/pair_rows.h"
#include "app/cli/collide/pair_search.h"
#include "app/cli/command.h"
#include "app/cli/model_arguments.h"
#include "app/cli/output/progress.h"
#include "app/cli/result_flags.h"
#include "app/stage/inside_out.h"
#include "core/src/threads/parallel.h"

namespace kouten::cli {
namespace {

/// This many pairs are related at once, and then written.
constexpr std::size_t kPairsPerWave = 256;

struct CollideRequest {
    std::optional<Proxy> proxy;
    std::optional<double> min_gap;
    PairSubject subject = PairSubject::Models;
    Format format = Format::Table;
    std::vector<PairFilter> filters;
};

CollideRequest readCollideRequest(const Invocation& invocation) {
    const FlagValues& flags = invocation.flags;
    flags.checkApart("--crossings", {"--proxy", "--min-gap"});

    CollideRequest request{.min_gap = flags.number("--min-gap")};
    if (request.min_gap.value_or(0) < 0) {
        flags.refuse("--min-gap", "a gap cannot be negative");
    }
    if (const auto proxy = flags.choice("--proxy", {"sphere", "aabb", "obb", "hull"})) {
        request.proxy = static_cast<Proxy>(*proxy);
        request.subject = PairSubject::Proxies;
    } else if (flags.has("--crossings")) {
        request.subject = PairSubject::Crossings;
    }

    const bool is_one_row =
        invocation.models.size() == 2 && request.subject != PairSubject::Crossings;
    request.format = readFormat(flags, is_one_row ? RowCount::One : RowCount::Many);
    for (const ModelArgument& model : invocation.models) {
        request.filters.push_back(readFilter(model));
    }
    return request;
}

/// What is found of one pair. With neither a manifold nor crossings, it gets no row.
struct PairFinding {
    std::optional<Manifold> manifold;
    std::vector<Crossing> crossings;
    bool converged = true;

    /// Whether the other lies in a shell of this one that is read as a solid, though it faces
    /// inward.
    bool is_a_inside_out = false;
    bool is_b_inside_out = false;
};

PairFinding examinePair(const CollideRequest& request, const Shape& a, const Shape& b) {
    if (request.subject == PairSubject::Crossings) {
        return {.crossings =
                    getCrossings(std::get<Placed<Collider>>(a), std::get<Placed<Collider>>(b))};
    }

    const Manifold manifold = relate(a, b, {.max_gap = request.min_gap.value_or(INFINITY)});
    PairFinding finding{.manifold = manifold, .converged = manifold.converged};
    if (manifold.relation == Relation::Separate) {
        if (request.min_gap && manifold.gap >= *request.min_gap - getTouchTolerance(a, b)) {
            finding.manifold.reset();
        }
    } else if (std::isinf(manifold.gap)) {
        // One model lies deep inside the other. As the pair is listed, so is its gap.
        finding.manifold = relate(a, b);
    }
    if (request.subject == PairSubject::Models) {
        const auto& model_a = std::get<Placed<Collider>>(a);
        const auto& model_b = std::get<Placed<Collider>>(b);
        finding.is_a_inside_out = app::liesInInsideOutSolid(model_b, model_a, manifold.relation);
        finding.is_b_inside_out = app::liesInInsideOutSolid(model_a, model_b, manifold.relation);
    }
    return finding;
}

/// Relates pairs on all threads, and writes their rows in order.
class PairJob {
public:
    PairJob(const Invocation& invocation, const CollideRequest& request,
            std::span<const LoadedModel> models)
        : invocation_(invocation),
          request_(request),
          shapes_(shapesOf(invocation, models, request.proxy)),
          pair_rows_(models, shapes_, request.format, request.subject) {}

    void run(OutputFile& output) {
        RowOutput results(output, pair_rows_.format());
        const std::vector<KeyPair> pairs =
            request_.min_gap || request_.subject == PairSubject::Crossings
                ? pairsWithin(request_.min_gap.value_or(0), shapes_, request_.filters)
                : admittedPairs(request_.filters);

        std::atomic<std::size_t> done = 0;
        for (std::size_t first = 0; first < pairs.size(); first += kPairsPerWave) {
            const auto wave =
                std::span(pairs).subspan(first, std::min(kPairsPerWave, pairs.size() - first));
            if (!progress_) {
                progress_ = std::make_unique<Progress>(invocation_.console, "relating pairs");
            }
            std::vector<PairFinding> findings(wave.size());
            forEachBlock(
                wave.size(), 1, invocation_.threads, [&](std::size_t i, std::size_t /*end*/) {
                    findings[i] = examinePair(request_, shapes_[wave[i].a], shapes_[wave[i].b]);
                    progress_->setFraction(static_cast<double>(++done) /
                                           static_cast<double>(pairs.size()));
                });
            writeWave(wave, findings, results);
        }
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
    void writeWave(std::span<const KeyPair> wave, std::span<const PairFinding> findings,
                   RowOutput& results) {
        RowWriter rows(pair_rows_.format());
        for (std::size_t i = 0; i < wave.size(); ++i) {
            if (const std::optional<Manifold>& manifold = findings[i].manifold) {
                pair_rows_.write(wave[i], *manifold, rows);
            }
            pair_rows_.write(wave[i], findings[i].crossings, rows);
            warnOf(wave[i], findings[i]);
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

    void warnOf(const KeyPair& pair, const PairFinding& finding) {
        if (!finding.converged) {
            warn(fmt::format(
                "the answer for objects {} and {} did not converge, and errs toward contact",
                pair.a, pair.b));
        }
        if (finding.is_a_inside_out) {
            warnOfInsideOut(pair.a);
        }
        if (finding.is_b_inside_out) {
            warnOfInsideOut(pair.b);
        }
    }

    void warnOfInsideOut(std::uint32_t object) {
        const std::string& path = invocation_.models[object].path;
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
        if (request_.min_gap) {
            return *request_.min_gap > 0
                       ? fmt::format("No pair is closer than {}.\n", *request_.min_gap)
                       : "No pair meets or nests.\n";
        }
        return request_.subject == PairSubject::Crossings ? "No surfaces cross.\n" : "";
    }

    const Invocation& invocation_;
    const CollideRequest& request_;
    std::vector<Shape> shapes_;
    PairRows pair_rows_;
    std::set<std::string> reported_paths_;
    bool has_rows_ = false;

    /// It is ended, which wipes its line, before anything else goes to the terminal.
    std::unique_ptr<Progress> progress_;
};

ExitStatus runCollide(const Invocation& invocation) {
    const CollideRequest request = readCollideRequest(invocation);
    OutputFile output(invocation.console, outputPath(invocation.flags));
    const std::vector<LoadedModel> models = loadModels(invocation, &output);
    warnIfNoPairIsAdmitted(invocation.console, request.filters);
    if (request.subject == PairSubject::Models) {
        warnOfModelsWithoutArea(invocation.console, models);
    }

    PairJob job(invocation, request, models);
    try {
        job.run(output);
    } catch (const ClosedPipe&) {
        // Nobody reads the rest, but a check that has failed must still say so.
    }
    return request.min_gap && job.hasRows() ? ExitStatus::CheckFailed : ExitStatus::Done;
}

}  // namespace

Command collideCommand() {
    const Flags own{
        {"--proxy", "KIND", "Relate a sphere, aabb, obb or hull round each model instead"},
        {"--min-gap", "D", "List only pairs closer than D, or that meet or nest; exit 1 if any"},
        {"--crossings", "", "List the segments along which the surfaces cross instead"},
    };
    return {
        .name = "collide",
        .summary = "Tell whether models are apart, touch, cross or nest, and by how much.",
        .usage = "MODEL MODEL...",
        .examples = {"a.obj b.obj --move 2,0,0", "case.obj board.obj fan.obj --min-gap 0.5",
                     "a.obj b.obj --proxy hull --format json"},
        .least_models = 2,
        .flags = joined({own, resultFlags(), placementFlags()}),
        .run = runCollide,
    };
}

}  // namespace kouten::cli
