#include "app/viewer/repeat_command.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "app/viewer/item_loading.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

/// As a share of their distance. Rounding may swap hits that are as near each other as this.
constexpr double kTiedHits = 1e-12;

std::string exactly(const Vec3& vector) {
    return fmt::format("{},{},{}", vector.x, vector.y, vector.z);
}

std::string wordsFor(const Item& item) {
    const bool is_piped = item.path.empty() || item.path == "-";
    std::string words =
        is_piped ? " -" : " " + quoteForShell(std::filesystem::absolute(item.path).string());

    const Pose& pose = item.pose;
    if (pose.scale != Vec3(pose.scale.x)) {
        words += " --scale " + exactly(pose.scale);
    } else if (pose.scale.x != 1) {
        words += fmt::format(" --scale {}", pose.scale.x);
    }
    if (pose.degrees != 0) {
        words += fmt::format(" --rotate {},{}", exactly(pose.axis), pose.degrees);
    }
    if (pose.offset != Vec3(0)) {
        words += " --move " + exactly(pose.offset);
    }
    if (item.motion) {
        words += " --path " + quoteForShell(std::filesystem::absolute(item.path_file).string());
    }
    if (item.collider.isHollow()) {
        words += " --hollow";
    }

    const PairFilter defaults;
    if (const std::uint32_t group = item.is_visible ? item.filter.group : 0;
        group != defaults.group) {
        words += fmt::format(" --group {}", group);
    }
    if (item.filter.mask != defaults.mask) {
        words += fmt::format(" --mask {:#x}", item.filter.mask);
    }
    return words;
}

std::string commandOn(std::string_view name, std::span<const Item> items) {
    std::string command = fmt::format("kouten {}", name);
    if (std::ranges::any_of(items, &std::string::empty, &Item::path)) {
        // The built-in box has no file, so it is piped in.
        std::string lines;
        for (const char letter : kBuiltInBoxObj) {
            lines += letter == '\n' ? "\\n" : std::string(1, letter);
        }
        command = fmt::format("printf '{}' | {}", lines, command);
    }
    for (const Item& item : items) {
        command += item.isCloud() || item.unopened ? "" : wordsFor(item);
    }
    return command;
}

}  // namespace

std::string quoteForShell(std::string_view word) {
    constexpr std::string_view kPlain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@";
    if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) {
        return std::string(word);
    }

    // A clipboard holds only UTF-8, so other bytes are left for printf to make.
    const bool is_text = isUtf8(word);
    std::string quoted;
    for (const char letter : word) {
        const auto byte = static_cast<unsigned char>(letter);
        if (!is_text && kPlain.find(letter) == std::string_view::npos) {
            quoted += fmt::format("\\{:03o}", byte);
        } else {
            quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
        }
    }
    return is_text ? "'" + quoted + "'" : "\"$(printf '" + quoted + "')\"";
}

std::string castCommandFor(std::span<const Item> items, const RayReport& report, bool all_hits,
                           TreeQuality quality) {
    const RayQuery& query = report.query;
    Ray ray = query.ray;
    if (report.passed_over) {
        // A hidden face that ties with the hit cannot be passed over, so both are listed.
        const double last = *report.passed_over;
        const double next = report.hits.empty() ? 2 * last : report.hits.front().distance;
        const bool is_tied = next - last <= kTiedHits * next;
        all_hits = all_hits || is_tied;
        ray.min_distance =
            std::min(is_tied ? last * (1 - kTiedHits) : (last + next) / 2, ray.max_distance);
    }
    std::string command = fmt::format("{} --from {} --dir {}", commandOn("cast", items),
                                      exactly(ray.origin), exactly(ray.direction));
    if (ray.min_distance != Ray().min_distance) {
        command += fmt::format(" --min {}", ray.min_distance);
    }
    if (ray.max_distance != Ray().max_distance) {
        command += fmt::format(" --max {}", ray.max_distance);
    }
    if (query.options.mask != kAllGroups) {
        command += fmt::format(" --ray-mask {:#x}", query.options.mask);
    }
    command += query.options.cull_back_faces ? " --cull-back" : "";
    command += quality == TreeQuality::High ? " --tree high" : "";
    return all_hits ? command + " --all" : command;
}

std::string collideCommandFor(std::span<const Item> items) {
    return commandOn("collide", items);
}

std::string clashCommandFor(std::span<const Item> items, double max_depth) {
    return fmt::format("{} --parts --max-depth {}", commandOn("collide", items), max_depth);
}

std::string infoCommandFor(const Item& item) {
    return commandOn("info", {{Item{item.path, item.mesh, item.collider, item.pose}}});
}

std::string bounceCommandFor(std::span<const Item> items, const BounceSettings& settings) {
    const bool is_default_stage =
        items.size() == 1 && items[0].path.empty() && wordsFor(items[0]) == " -";
    return fmt::format(
        "{} --from {} --velocity {} --radius {} --gravity {} --dt {} {}",
        commandOn("bounce", is_default_stage ? items.first(0) : items), exactly(settings.from),
        exactly(settings.velocity), settings.radius, exactly(settings.gravity), settings.dt,
        settings.classic ? "--classic" : fmt::format("--restitution {}", settings.restitution));
}

}  // namespace kouten::app
