#include <fmt/format.h>

#include "app/script/run/arrays.h"
#include "app/script/run/evaluator.h"

namespace kouten::script {
namespace {

[[noreturn]] void refuseIndex(const Expression& element, std::int64_t index, const Value& array) {
    const Expression& named = element.operands[0];
    throw ScriptError(element.where,
                      fmt::format("the index {} is out of range: {} has the size {}", index,
                                  named.name.empty() ? "the array" : named.name,
                                  describe(array.extents(named.type.rank))));
}

}  // namespace

Evaluator::Indices Evaluator::evaluateIndices(const Expression& element) {
    Indices indices{};
    for (std::size_t i = 1; i < element.operands.size(); ++i) {
        indices[i - 1] = evaluate(element.operands[i]).asInt();
    }
    return indices;
}

/// Counted in items, or in rows if there are fewer indices than dimensions.
std::size_t Evaluator::offsetOf(const Expression& element, const Indices& indices,
                                const Value& array) {
    std::size_t offset = 0;
    for (std::size_t i = 0; i + 1 < element.operands.size(); ++i) {
        const auto index = static_cast<std::size_t>(indices[i]);
        if (index >= array.extent(i)) {
            refuseIndex(element, indices[i], array);
        }
        offset = offset * array.extent(i) + index;
    }
    return offset;
}

void Evaluator::checkHasFields(const Expression& member, const Value& structure) {
    if (!structure.isAllocated()) {
        throw ScriptError(member.where,
                          fmt::format("the struct with the field {} is {}", member.name,
                                      structure.isNull() ? "NULL" : "not made yet, or freed"));
    }
}

/// Indices may call functions, so all are evaluated before any address is taken.
Value& Evaluator::locate(const Expression& place) {
    switch (place.kind) {
        case ExpressionKind::Global:
            return globals_[place.slot];
        case ExpressionKind::Local:
            return locals_[place.slot];
        case ExpressionKind::Referenced:
            return follow(referenceOf(place), place.where);
        case ExpressionKind::Member: {
            Value& structure = locate(place.operands[0]);
            checkHasFields(place, structure);
            return structure.editItems()[place.slot];
        }
        default: {
            const Indices indices = evaluateIndices(place);
            Value& array = locate(place.operands[0]);
            const std::size_t offset = offsetOf(place, indices, array);
            return array.editItems()[offset];
        }
    }
}

Evaluator::Reference Evaluator::referTo(const Expression& place) {
    if (place.kind == ExpressionKind::Referenced) {
        return referenceOf(place);
    }
    if (place.operands.empty()) {
        return {&locate(place)};
    }
    const Indices indices = evaluateIndices(place);
    Reference reference = referTo(place.operands[0]);
    const Value& owner = read(reference, place.where);
    if (place.kind == ExpressionKind::Member) {
        checkHasFields(place, owner);
        reference.offsets.push_back(place.slot);
    } else {
        reference.offsets.push_back(offsetOf(place, indices, owner));
    }
    return reference;
}

const Evaluator::Reference& Evaluator::referenceOf(const Expression& parameter) const {
    return references_[static_cast<std::size_t>(locals_[parameter.slot].asInt())];
}

const Value& Evaluator::read(const Reference& reference, const Location& where) {
    const Value* value = reference.variable;
    for (const std::size_t offset : reference.offsets) {
        if (offset >= value->items().size()) {
            throw ScriptError(where, "this refers to an element that is no longer there");
        }
        value = &value->items()[offset];
    }
    return *value;
}

Value& Evaluator::follow(const Reference& reference, const Location& where) {
    read(reference, where);
    Value* value = reference.variable;
    for (const std::size_t offset : reference.offsets) {
        value = &value->editItems()[offset];
    }
    return *value;
}

}  // namespace kouten::script
