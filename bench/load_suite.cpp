#include "bench/load_suite.h"

#include <cmath>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <tiny_obj_loader.h>
#include <unistd.h>

#include <kouten/models.h>

#include "bench/workloads.h"

namespace kouten::bench {
namespace {

/// A workload as exporters write it, to six decimals, in a file that lasts as long as the object.
class WorkloadFile {
public:
    explicit WorkloadFile(const Workload& workload) {
        std::ofstream file(path_);
        for (const Vec3& p : workload.positions) {
            file << fmt::format("v {:.6f} {:.6f} {:.6f}\n", p.x, p.y, p.z);
        }
        for (const auto& [a, b, c] : workload.triangles) {
            file << fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
        }
        if (!file.flush()) {
            remove();
            throw Error(path_.string(), "cannot write the workload");
        }
    }

    ~WorkloadFile() { remove(); }

    const std::filesystem::path& path() const { return path_; }

private:
    void remove() const {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / fmt::format("kouten-bench-{}.obj", getpid());
};

void checkSameModel(const Mesh& mesh, const tinyobj::ObjReader& reader) {
    // A part of a coordinate. The peer rounds once for each digit that it reads.
    constexpr double kMostPeerError = 1e-14;

    const std::vector<double>& coordinates = reader.GetAttrib().vertices;
    if (!reader.Valid() || reader.GetShapes().size() != 1 ||
        coordinates.size() != 3 * mesh.positions.size() ||
        reader.GetShapes()[0].mesh.indices.size() != 3 * mesh.triangles.size()) {
        throw Error("the two readers count different numbers of vertices or triangles");
    }
    for (std::size_t i = 0; i < coordinates.size(); ++i) {
        const double ours = mesh.positions[i / 3][static_cast<int>(i % 3)];
        if (std::abs(coordinates[i] - ours) > kMostPeerError * std::abs(ours)) {
            throw Error(fmt::format("the two readers differ on vertex {}", i / 3));
        }
    }
    const std::vector<tinyobj::index_t>& corners = reader.GetShapes()[0].mesh.indices;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (static_cast<std::uint32_t>(corners[i].vertex_index) != mesh.triangles[i / 3][i % 3]) {
            throw Error(fmt::format("the two readers differ on triangle {}", i / 3));
        }
    }
}

void runLoadCase(const Benchmark& benchmark, const std::string& name,
                 const std::filesystem::path& path, int threads) {
    if (!benchmark.wants(name)) {
        return;
    }
    Mesh mesh;
    tinyobj::ObjReader reader;
    benchmark.run({.name = name,
                   .peer_name = "tinyobj::ObjReader",
                   .amount = static_cast<double>(std::filesystem::file_size(path)) / 1e6,
                   .unit = "MB/s",
                   .ours = [&] { mesh = loadObj(path, {.threads = threads}); },
                   .peer =
                       [&] {
                           reader = {};
                           reader.ParseFromFile(path.string());
                       },
                   .check = [&] { checkSameModel(mesh, reader); }});
}

}  // namespace

void runLoadSuite(const Benchmark& benchmark) {
    const WorkloadFile file(big());
    runLoadCase(benchmark, "load.big", file.path(), 1);
    runLoadCase(benchmark, "load.big.threads", file.path(), 2);
}

}  // namespace kouten::bench
