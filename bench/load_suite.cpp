#include "bench/load_suite.h"

#include <array>
#include <bit>
#include <cmath>
#include <filesystem>
#include <fstream>

#include <assimp/scene.h>
#include <fmt/format.h>
#include <malloc.h>
#include <tiny_obj_loader.h>
#include <unistd.h>
#include <assimp/Importer.hpp>

#include <kouten/models.h>

#include "bench/workloads.h"

namespace kouten::bench {
namespace {

/// As exporters write it, to six decimals.
void writeObj(const Workload& workload, std::ostream& file) {
    for (const Vec3& p : workload.positions) {
        file << fmt::format("v {:.6f} {:.6f} {:.6f}\n", p.x, p.y, p.z);
    }
    for (const auto& [a, b, c] : workload.triangles) {
        file << fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
    }
}

template <typename Value>
void writeBytes(const Value& value, std::ostream& file) {
    static_assert(std::endian::native == std::endian::little);
    file.write(reinterpret_cast<const char*>(&value), sizeof value);
}

void writeStl(const Workload& workload, std::ostream& file) {
    file << std::string(80, ' ');
    writeBytes(static_cast<std::uint32_t>(workload.triangles.size()), file);
    for (const auto& [a, b, c] : workload.triangles) {
        const std::vector<Vec3>& p = workload.positions;
        const Vec3 normal = glm::normalize(glm::cross(p[b] - p[a], p[c] - p[a]));
        writeBytes(std::array<glm::vec3, 4>{normal, p[a], p[b], p[c]}, file);
        writeBytes(std::uint16_t{0}, file);
    }
}

void writePly(const Workload& workload, std::ostream& file) {
    file << fmt::format(
        "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\n"
        "property float y\nproperty float z\nelement face {}\n"
        "property list uchar int vertex_indices\nend_header\n",
        workload.positions.size(), workload.triangles.size());
    for (const Vec3& position : workload.positions) {
        writeBytes(glm::vec3(position), file);
    }
    for (const TriangleIndices& triangle : workload.triangles) {
        writeBytes(triangle, file.put(3));
    }
}

using WorkloadWriter = void (*)(const Workload&, std::ostream&);

/// A workload in a file that lasts as long as the object.
class WorkloadFile {
public:
    WorkloadFile(const Workload& workload, std::string_view extension, WorkloadWriter write)
        : path_(std::filesystem::temp_directory_path() /
                fmt::format("kouten-bench-{}.{}", getpid(), extension)) {
        std::ofstream file(path_, std::ios::binary);
        write(workload, file);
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

    std::filesystem::path path_;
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

void checkSameTriangles(const Mesh& mesh, const aiScene* scene) {
    if (scene == nullptr || scene->mNumMeshes != 1 ||
        scene->mMeshes[0]->mNumFaces != mesh.triangles.size()) {
        throw Error("the two readers count different numbers of triangles");
    }
    const aiMesh& peer = *scene->mMeshes[0];
    for (std::size_t i = 0; i < 3 * mesh.triangles.size(); ++i) {
        const aiVector3D& corner = peer.mVertices[peer.mFaces[i / 3].mIndices[i % 3]];
        if (Vec3(corner.x, corner.y, corner.z) != mesh.positions[mesh.triangles[i / 3][i % 3]]) {
            throw Error(fmt::format("the two readers differ on triangle {}", i / 3));
        }
    }
}

/// A figure that Linux keeps of this process, such as "VmRSS:", in bytes.
double memoryFigure(std::string_view name) {
    std::ifstream status("/proc/self/status");
    double kibibytes = std::nan("");
    for (std::string word; status >> word;) {
        if (word == name) {
            status >> kibibytes;
        }
    }
    return 1024 * kibibytes;
}

void noteMemory(const Benchmark& benchmark, const std::string& name,
                const std::filesystem::path& path) {
    malloc_trim(0);
    if (!(std::ofstream("/proc/self/clear_refs") << '5' << std::flush)) {  // Resets the peak.
        return;
    }
    const double before = memoryFigure("VmRSS:");
    const Mesh mesh = loadModel(path);
    const double peak = memoryFigure("VmHWM:") - before;
    const auto size = static_cast<double>(
        std::span(mesh.positions).size_bytes() + std::span(mesh.triangles).size_bytes() +
        std::span(mesh.triangle_faces).size_bytes() + std::span(mesh.faces).size_bytes());
    benchmark.note(fmt::format("{}: {:.0f} MB at the peak, {:.2f} times the finished mesh", name,
                               peak / 1e6, peak / size));
}

/// assimp is given none of its steps, and so does not merge an STL's vertices as we do. Each side
/// starts by freeing its last model.
void runBinaryCase(const Benchmark& benchmark, const Workload& workload, std::string_view extension,
                   WorkloadWriter write) {
    const std::string name = fmt::format("load.{}", extension);
    if (!benchmark.wants(name)) {
        return;
    }
    const WorkloadFile file(workload, extension, write);
    noteMemory(benchmark, name, file.path());

    Mesh mesh;
    Assimp::Importer importer;
    benchmark.run({.name = name,
                   .peer_name = "assimp",
                   .amount = static_cast<double>(std::filesystem::file_size(file.path())) / 1e6,
                   .unit = "MB/s",
                   .ours =
                       [&] {
                           mesh = {};
                           mesh = loadModel(file.path(), {.threads = 1});
                       },
                   .peer = [&] { importer.ReadFile(file.path().string(), 0); },
                   .check = [&] { checkSameTriangles(mesh, importer.GetScene()); }});
}

}  // namespace

void runLoadSuite(const Benchmark& benchmark) {
    const Workload workload = big();
    const WorkloadFile file(workload, "obj", writeObj);
    runLoadCase(benchmark, "load.big", file.path(), 1);
    runLoadCase(benchmark, "load.big.threads", file.path(), 2);
    runBinaryCase(benchmark, workload, "stl", writeStl);
    runBinaryCase(benchmark, workload, "ply", writePly);
}

}  // namespace kouten::bench
