#pragma once

#include <trowel/world/changes.hpp>

#include <algorithm>
#include <functional>
#include <span>

// Objects, writes and changes that point to values which are kept elsewhere. A change takes some 500 bytes, so each
// copy of a large command's would cost tens of milliseconds.
namespace trowel {

template <class Value>
[[nodiscard]] const Value* pointer_to(const std::optional<Value>& value) {
    return value ? &*value : nullptr;
}

/// A part, a piece, or nothing.
struct ObjectRef {
    const Part* part = nullptr;
    const Piece* piece = nullptr;

    ObjectRef() = default;
    ObjectRef(const Part* object) : part(object) {}
    ObjectRef(const Piece* object) : piece(object) {}
    ObjectRef(const Object* object) : part(std::get_if<Part>(object)), piece(std::get_if<Piece>(object)) {}
    ObjectRef(const Object& object) : ObjectRef(&object) {}
    ObjectRef(const std::optional<Object>& object) : ObjectRef(pointer_to(object)) {}

    explicit operator bool() const { return part != nullptr || piece != nullptr; }
    [[nodiscard]] bool is_stored() const { return piece != nullptr && piece->storage; }
};

template <class Kind>
struct WriteRef {
    ObjectId id;
    const Kind* value;
};

template <class Kind>
struct ChangeRef {
    ObjectId id;
    const Kind* before;
    const Kind* after;
};

struct ObjectWrites {
    std::vector<WriteRef<Part>> parts;
    std::vector<WriteRef<Piece>> pieces;

    explicit ObjectWrites(const Writes& writes) {
        add(writes.parts, parts);
        add(writes.pieces, pieces);
    }

private:
    static void add(const auto& writes, auto& refs) {
        refs.reserve(writes.size());
        for (const auto& [id, value] : writes) {
            refs.push_back({id, pointer_to(value)});
        }
    }
};

template <class Record>
[[nodiscard]] bool has_ascending_ids(const std::vector<Record>& records) {
    return std::ranges::adjacent_find(records, std::greater_equal(), &Record::id) == records.end();
}

/// Leaves the last write of each object, in ascending order.
template <class Record>
void keep_last_writes(std::vector<Record>& writes) {
    if (!has_ascending_ids(writes)) {
        std::ranges::reverse(writes);
        std::ranges::stable_sort(writes, {}, &Record::id);
        writes.erase(std::ranges::unique(writes, {}, &Record::id).begin(), writes.end());
    }
}

/// As `Changes::net`, for changes that a transaction made.
template <class Kind>
[[nodiscard]] std::vector<ChangeRef<Kind>> net_refs_to(std::span<const Change<ObjectId, Kind>> changes) {
    std::vector<ChangeRef<Kind>> refs;
    refs.reserve(changes.size());
    for (const auto& [id, before, after] : changes) {
        refs.push_back({id, pointer_to(before), pointer_to(after)});
    }
    if (has_ascending_ids(refs)) {
        return refs;
    }
    std::ranges::stable_sort(refs, {}, &ChangeRef<Kind>::id);
    for (std::size_t index = refs.size() - 1; index > 0; --index) {
        refs[index - 1].after = refs[index - 1].id == refs[index].id ? refs[index].after : refs[index - 1].after;
    }
    refs.erase(std::ranges::unique(refs, {}, &ChangeRef<Kind>::id).begin(), refs.end());
    std::erase_if(refs, [](const ChangeRef<Kind>& ref) {
        return ref.before != nullptr && ref.after != nullptr ? *ref.before == *ref.after : ref.before == ref.after;
    });
    return refs;
}

}  // namespace trowel
