#pragma once

#include <trowel/world/area.hpp>
#include <trowel/world/object.hpp>
#include <trowel/world/player.hpp>
#include <trowel/world/trait.hpp>

#include <optional>
#include <vector>

namespace trowel {

/// What one record is to become. No value removes it.
template <class Id, class Value>
struct Write {
    Id id;
    std::optional<Value> value;

    bool operator==(const Write&) const = default;
};

/// What became of one record. It was made if it has no `before`, and removed if it has no `after`.
template <class Id, class Value>
struct Change {
    Id id;
    std::optional<Value> before;
    std::optional<Value> after;
};

/// What is to be written, in order.
struct Writes {
    std::vector<Write<PlayerId, Player>> players{};
    std::vector<Write<ObjectId, Part>> parts{};
    std::vector<Write<ObjectId, Piece>> pieces{};
    std::vector<Write<ObjectId, Area>> areas{};
    std::vector<Write<TraitKey, Trait>> traits{};
    std::vector<Write<std::string, Blueprint>> blueprints{};

    bool operator==(const Writes&) const = default;
};

/// What a transaction did, in order. Everything downstream of the world learns of edits from these.
struct Changes {
    std::vector<Change<PlayerId, Player>> players{};
    std::vector<Change<ObjectId, Part>> parts{};
    std::vector<Change<ObjectId, Piece>> pieces{};
    std::vector<Change<ObjectId, Area>> areas{};
    std::vector<Change<TraitKey, Trait>> traits{};
    std::vector<Change<std::string, Blueprint>> blueprints{};

    [[nodiscard]] bool empty() const;
    void append(Changes later);

    /// One change for each record that ends up different, in ascending order of id.
    [[nodiscard]] Changes net() const;

    /// The writes that make these changes.
    [[nodiscard]] Writes forward() const;
    /// The writes that take these changes back.
    [[nodiscard]] Writes backward() const;
    /// The parts and pieces that changed. One may be named several times.
    [[nodiscard]] std::vector<ObjectId> object_ids() const;
};

/// Calls `visit` once for each kind of record, with that kind's list from each of the `Writes` or `Changes`.
template <class Visit, class... Lists>
void for_each_kind_of_record(Visit visit, Lists&... lists) {
    visit(lists.players...);
    visit(lists.parts...);
    visit(lists.pieces...);
    visit(lists.areas...);
    visit(lists.traits...);
    visit(lists.blueprints...);
}

}  // namespace trowel
