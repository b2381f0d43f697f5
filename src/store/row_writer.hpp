#pragma once

#include "store/sqlite.hpp"

#include <trowel/world/store.hpp>

namespace trowel {

/// Writes changes as rows of a world's file, and touches no other rows.
class RowWriter {
public:
    explicit RowWriter(const sqlite::Database& database);

    void write(const Commit& commit);
    void write(const Changes& changes);

private:
    void write(const Receipts& receipts);
    void write(const CharacterPositions& characters);
    void write(const GameRecord& game);
    void write(PlayerId id, const std::optional<Player>& player);
    void write(ObjectId id, const std::optional<Part>& part);
    void write(ObjectId id, const std::optional<Piece>& piece);
    void write(ObjectId id, const std::optional<Area>& area);
    void write(const TraitKey& key, const std::optional<Trait>& trait);
    void write(const std::string& name, const std::optional<Blueprint>& blueprint);
    void write_put_at(const Change<ObjectId, Part>& change);
    void remove(sqlite::Statement& deletion, ObjectId id);

    struct Table {
        sqlite::Statement put;
        sqlite::Statement remove;
    };

    Table players_;
    Table trust_;
    Table parts_;
    Table put_at_;
    Table pieces_;
    Table areas_;
    Table guests_;
    Table traits_;
    Table blueprints_;
    Table blueprint_parts_;
    Table blueprint_pieces_;
    Table receipts_;
    Table characters_;
    sqlite::Statement put_game_;
    sqlite::Statement raise_last_id_;
    ObjectId last_removed_ = ObjectId::none;  ///< Of the changes being written.
};

}  // namespace trowel
