#pragma once

#include "store/group_rows.hpp"
#include "store/object_chunks.hpp"
#include "store/sqlite.hpp"

#include <trowel/world/store.hpp>

namespace trowel {

/// Writes changes as rows of a world's file, and touches no other rows.
class RowWriter {
public:
    explicit RowWriter(const sqlite::Database& database);

    void write(const Commit& commit);
    void write(std::span<const Changes> changes);

private:
    class Table {
    public:
        /// `remove` takes the values for the `condition`, and `put` those for the `columns`.
        Table(const sqlite::Database& database, const std::string& name, const std::string& condition,
              const std::string& columns);

        /// A value may be a described record, which gives all of its columns.
        template <class... Values>
        void put(const Values&... values);
        template <class... Values>
        void remove(const Values&... values);

    private:
        sqlite::Statement put_;
        sqlite::Statement remove_;
    };

    void write(const Change<PlayerId, Player>& change);
    void write(const Change<ObjectId, Area>& change);
    void write(const Change<TraitKey, Trait>& change);
    void write(const Change<std::string, Blueprint>& change);
    template <class Id, class Record>
    void write_row(Table& table, const Id& id, const std::optional<Record>& record);
    template <class Kind>
    void write_objects(std::span<const Changes> changes, std::vector<Change<ObjectId, Kind>> Changes::* list,
                       ChunkWriter<Kind>& chunks);

    Table players_;
    Table trust_;
    ChunkWriter<Part> parts_;
    ChunkWriter<Piece> pieces_;
    Table areas_;
    Table guests_;
    Table traits_;
    Table blueprints_;
    Table blueprint_parts_;
    Table blueprint_pieces_;
    Table blueprint_spots_;
    Table blueprint_attachments_;
    Table blueprint_traits_;
    Table receipts_;
    Table characters_;
    Table game_;
    Table replies_;
    GroupRowWriter groups_;
    sqlite::Statement raise_last_id_;
    sqlite::Statement raise_last_group_;
    sqlite::Statement set_clock_;
    // Of the changes being written.
    ObjectId last_removed_ = ObjectId::none;
    GroupId last_left_group_ = GroupId::none;
};

}  // namespace trowel
