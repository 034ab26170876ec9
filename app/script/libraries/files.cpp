// System's file calls, and the library File.

#include <algorithm>
#include <filesystem>

#include "app/script/libraries/open_files.h"
#include "app/script/libraries/standard.h"
#include "app/script/run/operations.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

std::int64_t openEncoded(Runtime& runtime, const std::string& path, std::string_view mode,
                         const std::string& encoding) {
    return runtime.files().add({runtime.host(), path, mode, encoding});
}

std::int64_t openFile(Runtime& runtime, const std::string& path, std::string_view mode) {
    return openEncoded(runtime, path, mode, "");
}

void closeFile(Runtime& runtime, std::int64_t id) {
    runtime.files().close(id);
}

void flushFile(Runtime& runtime, std::int64_t id) {
    runtime.files().at(id).write("");
}

template <bool EndsLine>
void writeRow(Runtime& runtime, std::int64_t id, const Words& words) {
    OpenFile& file = runtime.files().at(id);
    Value row = join(words.strings, file.separator());
    row.append(EndsLine ? "\n" : "");
    file.write(row.asString());
}

std::vector<std::string_view> readRow(Runtime& runtime, std::int64_t id) {
    return runtime.files().at(id).readLine();
}

std::int64_t countRows(Runtime& runtime, std::int64_t id) {
    return static_cast<std::int64_t>(runtime.files().at(id).countLines());
}

std::string loadText(Runtime& runtime, const std::string& path) {
    return readTextFile(runtime.host().resolve(path), "");
}

bool pathExists(Runtime& runtime, const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(runtime.host().resolve(path), ignored);
}

bool isFolder(Runtime& runtime, const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(runtime.host().resolve(path), ignored);
}

std::vector<std::string> listFolder(Runtime& runtime, const std::string& path) {
    const std::string folder = runtime.host().resolve(path);
    std::vector<std::string> names;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure);
         !failure && entry != std::filesystem::directory_iterator(); entry.increment(failure)) {
        names.push_back(toUtf8(entry->path().filename().string()));
    }
    if (failure) {
        throw systemError(printable(folder), "list", failure.value());
    }
    std::ranges::sort(names);
    return names;
}

std::string absolutePathFrom(Runtime& runtime, const std::string& path, const std::string& base) {
    const std::filesystem::path whole =
        std::filesystem::path(runtime.host().resolve(base)) / Host().resolve(path) / ".";
    std::error_code ignored;
    return toUtf8(
        std::filesystem::absolute(whole, ignored).lexically_normal().parent_path().string());
}

std::string absolutePath(Runtime& runtime, const std::string& path) {
    return absolutePathFrom(runtime, path, ".");
}

std::string_view lastPartOfPath(std::string_view path) {
    path = path.substr(0, path.find_last_not_of("/\\") + 1);
    return path.substr(path.find_last_of("/\\") + 1);
}

}  // namespace

void bindFileAccess(Binder& bind) {
    for (const std::string name : {"READ", "WRITE", "APPEND"}) {
        const std::string letter = lowerCase(name.substr(0, 1));
        bind.constant(name.c_str(), letter);
        bind.constant((name + "_TSV").c_str(), letter + "tsv");
        bind.constant((name + "_CSV").c_str(), letter + "csv");
    }
    bind.function("open", openFile);
    bind.function("open", openEncoded);
    bind.function("close", closeFile);
    bind.function("flush", flushFile);
    bind.function("write", writeRow<false>, Tail::Printed);
    bind.function("writeln", writeRow<true>, Tail::Printed);
    bind.function("readln", readRow);
    bind.function("countln", countRows);
    bind.function("load", loadText);
    bind.function("exists", pathExists);
    bind.function("isdir", isFolder);
    bind.function("listdir", listFolder);
}

Library fileLibrary() {
    Library library{.name = "File"};
    Binder bind(library);
    bind.function("getFilePath", absolutePath);
    bind.function("getFilePath", absolutePathFrom);
    bind.function("getFileName", lastPartOfPath);
    return library;
}

}  // namespace kouten::script
