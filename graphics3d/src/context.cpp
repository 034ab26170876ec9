#include <kouten/graphics3d/context.h>

#include <vector>

#include "graphics3d/src/context_data.h"

namespace kouten::graphics3d {
namespace {

/// The default context, then those that live, oldest first. The default one is never destroyed: at
/// exit the graphics driver may be gone before it.
std::vector<ContextData*>& liveContexts() {
    static auto* const contexts = new std::vector<ContextData*>{new ContextData};
    return *contexts;
}

}  // namespace

Context::Context() : data_(std::make_unique<ContextData>()) {
    liveContexts().push_back(data_.get());
}

Context::~Context() {
    std::erase(liveContexts(), data_.get());
}

ContextData& currentContext() {
    return *liveContexts().back();
}

}  // namespace kouten::graphics3d
