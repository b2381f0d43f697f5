#pragma once

#include "store/columns.hpp"
#include "store/group_rows.hpp"
#include "wire/codec.hpp"
#include "world/soundness.hpp"

// Reading described records from rows. One that no world could hold throws.
namespace trowel {

inline void require(bool is_sound, const char* record, std::int64_t id) {
    if (!is_sound) {
        throw sqlite::Error(std::string("it is damaged at ") + record + " " + std::to_string(id));
    }
}

[[nodiscard]] inline bool is_object_id(std::int64_t id) {
    return id > 0 && static_cast<ObjectId>(id) < first_provisional_id;
}

template <Described Record>
[[nodiscard]] sqlite::Statement select_rows(const sqlite::Database& database, const std::string& keys,
                                            const std::string& source) {
    return {database, ("SELECT " + keys + ", " + columns_of<Record>() + " FROM " + source).c_str()};
}

/// From the row's next columns. `kind` and `id` name the row if it is damaged.
template <Described Record>
[[nodiscard]] Record read_record(sqlite::Statement& row, const char* kind, std::int64_t id) {
    Record record{};
    ColumnReader reader{row};
    describe(record, reader);
    require(reader.fits, kind, id);
    return record;
}

/// Reads objects that have a row each: a blueprint's, or those of a world from before there were chunks.
class ObjectReader {
public:
    /// The name is empty for the world's.
    ObjectReader(const sqlite::Database& database, const std::string& blueprint)
        : blueprint_(blueprint),
          spots_(select_rows<Spot>(database, "piece", "spots WHERE blueprint = ? AND piece = ?")),
          group_paths_(read_group_paths(database, blueprint)) {
        sqlite::Statement rows(database, "SELECT object, data FROM attachments WHERE blueprint = ?");
        for (rows.start(blueprint); rows.next_row();) {
            const std::int64_t id = rows.integer();
            const std::string data = rows.text();
            const auto decoded = wire::decode_message<Attachments>(wire::Bytes(data.begin(), data.end()));
            require(decoded.has_value(), "the attachments of object", id);
            attachments_[id] = decoded.value_or(Attachments());
        }
    }

    /// Calls `take(id, object)` for each row.
    template <class Kind>
    void read(sqlite::Statement& rows, const char* kind, auto take) {
        while (rows.next_row()) {
            const std::int64_t id = rows.integer();
            Kind object = read_record<Kind>(rows, kind, id);
            if (const auto found = attachments_.find(id); found != attachments_.end()) {
                object.attachments = found->second;
            }
            if (const auto found = group_paths_.find(id); found != group_paths_.end()) {
                object.group_path = found->second;
            }
            if constexpr (std::same_as<Kind, Piece>) {
                object.placement.spot = object.is_free() ? read_spot(id) : std::nullopt;
            }
            require(is_object_id(id) && !find_flaw(static_cast<ObjectId>(id), object), kind, id);
            take(static_cast<ObjectId>(id), object);
        }
    }

private:
    [[nodiscard]] std::optional<Spot> read_spot(std::int64_t id) {
        std::optional<Spot> spot;
        for (spots_.start(blueprint_, id); spots_.next_row();) {
            const std::int64_t number = spots_.integer();
            spot = read_record<Spot>(spots_, "piece", number);
        }
        return spot;
    }

    std::string blueprint_;
    sqlite::Statement spots_;
    std::unordered_map<std::int64_t, GroupPath> group_paths_;
    std::map<std::int64_t, Attachments> attachments_;
};

}  // namespace trowel
