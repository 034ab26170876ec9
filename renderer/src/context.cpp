#include "renderer/src/context.h"

#include <utility>

namespace kouten::detail {
namespace {

Context*& currentContext() {
    thread_local Context* current = nullptr;
    return current;
}

}  // namespace

void Context::makeCurrent() {
    if (currentContext() != this) {
        releaseCurrent();
    }
    bind();
    currentContext() = this;
}

void Context::releaseCurrent() {
    if (Context* context = std::exchange(currentContext(), nullptr)) {
        context->unbind();
    }
}

}  // namespace kouten::detail
