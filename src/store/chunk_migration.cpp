#include "store/chunk_migration.hpp"

#include "store/object_chunks.hpp"
#include "store/record_rows.hpp"

#include <utility>

namespace trowel {
namespace {

/// The rows are read by today's description, so a field that is added to it needs a default column added here first.
/// `complete(id, object)` adds what other tables hold of it.
template <class Kind>
void copy_into_chunks(const sqlite::Database& database, ObjectReader& objects, const std::string& kind, auto complete) {
    ChunkWriter<Kind> chunks(database);
    std::vector<Kind> held(ids_in_chunk);
    std::vector<WriteRef<Kind>> writes;
    std::uint64_t chunk = 0;
    sqlite::Statement rows = select_rows<Kind>(database, "id", kind + "s ORDER BY id");
    objects.read<Kind>(rows, kind.c_str(), [&](ObjectId id, Kind& object) {
        const auto number = static_cast<std::uint64_t>(id);
        if (number / ids_in_chunk != chunk) {
            chunk = number / ids_in_chunk;
            chunks.write(std::exchange(writes, {}));
        }
        complete(id, object);
        writes.push_back({id, &(held[number % ids_in_chunk] = std::move(object))});
    });
    chunks.write(writes);
}

void copy_objects(const sqlite::Database& database) {
    ObjectReader objects(database, "");
    sqlite::Statement put_at = select_rows<Spot>(database, "part", "put_at WHERE part = ?");
    copy_into_chunks<Part>(database, objects, "part", [&](ObjectId id, Part& part) {
        for (put_at.start(id); !part.anchored && put_at.next_row();) {
            const std::int64_t number = put_at.integer();
            part.put_at = read_record<Spot>(put_at, "part", number);
            require(!find_flaw(id, part), "part", number);
        }
    });
    copy_into_chunks<Piece>(database, objects, "piece", [](ObjectId /*id*/, Piece& /*piece*/) {});
}

void remove_group_rows(const sqlite::Database& database) {
    GroupRowWriter groups(database);
    groups.remove_blueprint("");
    groups.remove_unused_paths();
}

}  // namespace

void move_objects_into_chunks(const sqlite::Database& database) {
    copy_objects(database);
    remove_group_rows(database);
    database.execute("DROP TABLE parts; DROP TABLE pieces; DROP TABLE put_at;"
                     "DELETE FROM attachments WHERE blueprint = ''; DELETE FROM spots WHERE blueprint = ''");
}

}  // namespace trowel
