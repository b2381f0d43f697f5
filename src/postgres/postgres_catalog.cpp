#include "postgres/tables.hpp"
#include "postgres/working_copy.hpp"
#include "store/schema.hpp"

#include <trowel/postgres/detail/postgres_catalog.hpp>

namespace trowel::postgres {
namespace {

class Catalog final : public WorldCatalog {
public:
    Catalog(const std::string& url, SecretScheme scheme)
        : database_(url), leases_(database_, set_up_tables(database_)), scheme_(scheme) {}

    void start_serving(const std::string& address, const std::string& game) override { leases_.join(address, game); }

    std::vector<std::string> names_after(const std::string& name, std::size_t most) override {
        return database_.run("SELECT name FROM trowel_worlds WHERE name > $1 ORDER BY name LIMIT $2", {name, most})
            .first_column();
    }

    Whereabouts locate(const std::string& name) override { return find(name).whereabouts; }

    /// The epoch that was read with the lease decides between processes that try at once.
    std::unique_ptr<HeldWorld> hold(const std::string& name, OnLost on_lost) override {
        const std::shared_ptr<const Lease> lease = leases_.own();
        if (!lease) {
            throw Error("this process has no lease, since it has not reached the database lately");
        }
        const Found found = find(name);
        if (!found.whereabouts.exists || found.whereabouts.holder) {
            return nullptr;
        }
        check_not_later(found.format);
        constexpr const char* statement = R"sql(
            UPDATE trowel_worlds SET epoch = epoch + 1, lease = $3 WHERE id = $1 AND epoch = $2 AND format <= $4
            RETURNING id, epoch, format, snapshot, snapshot_bytes, snapshot_record, last_record
        )sql";
        const std::optional<WorldRow> row =
            WorldRow::first_of(database_.run(statement, {found.id, found.epoch, lease->process(), present_format}));
        if (!row) {
            return nullptr;
        }
        auto world =
            std::make_unique<WorkingCopy>(WorkingCopy::Sources{database_, scratch_, scheme_, lease, on_lost}, *row);
        try {
            world->open();
        } catch (const std::exception&) {
            world->release();
            throw;
        }
        return world;
    }

    bool add(const std::string& name, const ScratchFile& world, const std::string& creator) override {
        const std::int64_t id = new_id(database_);
        database_.run("INSERT INTO trowel_unnamed VALUES ($1, now() + interval '1 day') ON CONFLICT DO NOTHING", {id});
        const UploadedSnapshot snapshot = upload_snapshot(database_, id, world.path(), [] {});
        // The update is for a repeat of this very statement.
        constexpr const char* statement = R"sql(
            WITH named AS (
                INSERT INTO trowel_worlds AS taken (id, name, creator, format, snapshot, snapshot_bytes)
                VALUES ($1, $2, nullif($3, ''), $4, $5, $6)
                ON CONFLICT (name) DO UPDATE SET creator = taken.creator WHERE taken.id = $1 RETURNING id
            ), kept AS (
                DELETE FROM trowel_unnamed WHERE world IN (SELECT id FROM named)
            )
            SELECT FROM named
        )sql";
        const bool is_added =
            !database_.run(statement, {id, name, creator, present_format, snapshot.id, snapshot.bytes}).empty();
        if (!is_added) {
            database_.run("UPDATE trowel_unnamed SET delete_after = now() WHERE world = $1", {id});
        }
        delete_unnamed();
        return is_added;
    }

    bool copy(const std::string& name, const ScratchFile& destination) override {
        constexpr const char* query =
            "SELECT id, epoch, format, snapshot, snapshot_bytes, snapshot_record, last_record "
            "FROM trowel_worlds WHERE name = $1";
        // The holder may trim the world while it is being read.
        for (int tries = 0; tries < 5; ++tries) {
            const std::optional<WorldRow> row = WorldRow::first_of(database_.run(query, {name}));
            if (!row) {
                return false;
            }
            check_not_later(row->format);
            if (download_world(database_, *row, destination.path())) {
                return true;
            }
        }
        throw Error("some of its snapshot or its log is missing from the database");
    }

    Whereabouts remove(const std::string& name) override {
        constexpr const char* statement = R"sql(
            WITH gone AS (DELETE FROM trowel_worlds WHERE id = $1 AND epoch = $2 RETURNING id)
            INSERT INTO trowel_unnamed SELECT id, now() FROM gone RETURNING world
        )sql";
        Found found = find(name);
        while (found.whereabouts.exists && !found.whereabouts.holder &&
               database_.run(statement, {found.id, found.epoch}).empty()) {
            found = find(name);
        }
        delete_unnamed();
        return found.whereabouts;
    }

    ScratchSpace& scratch() override { return scratch_; }

    std::vector<std::string> created_by(const std::string& creator) override {
        return database_.run("SELECT name FROM trowel_worlds WHERE creator = $1 ORDER BY name", {creator})
            .first_column();
    }

    std::size_t count_created() override {
        return static_cast<std::size_t>(
            database_.run("SELECT count(*) FROM trowel_worlds WHERE creator IS NOT NULL").integer(0, 0));
    }

    void add_key(const std::string& hash) override {
        database_.run("INSERT INTO trowel_keys VALUES ($1) ON CONFLICT DO NOTHING", {hash});
    }

    bool has_key(const std::string& hash) override {
        return !database_.run("SELECT FROM trowel_keys WHERE hash = $1", {hash}).empty();
    }

    std::size_t remove_keys(const std::optional<std::string>& hash) override {
        return static_cast<std::size_t>(
            database_.run("DELETE FROM trowel_keys WHERE $1 IN (hash, '') RETURNING hash", {hash.value_or("")}).size());
    }

    Fleet* fleet() override { return &leases_; }

private:
    struct Found {
        Whereabouts whereabouts{};
        std::int64_t id = 0;
        std::int64_t epoch = 0;
        std::int64_t format = 0;
    };

    [[nodiscard]] Found find(const std::string& name) {
        constexpr const char* query = R"sql(
            SELECT id, epoch, format, process, address, (expires <= now())::int::bigint
            FROM trowel_worlds LEFT JOIN trowel_leases ON process = lease WHERE name = $1
        )sql";
        const Rows row = database_.run(query, {name});
        if (row.empty()) {
            return {};
        }
        const Peer holder{ProcessId{row.integer(0, 3)}, row.text(0, 4)};
        const bool is_free = holder.id == ProcessId::none || holder.id == leases_.id() ||
                             (row.integer(0, 5) != 0 && leases_.end_if_expired(holder.id));
        return {{true, is_free ? std::nullopt : std::optional(holder)},
                row.integer(0, 0),
                row.integer(0, 1),
                row.integer(0, 2)};
    }

    /// Nothing depends on it, and the next call goes on from where this one fails.
    void delete_unnamed() {
        try {
            const Rows due = database_.run("SELECT world FROM trowel_unnamed WHERE delete_after <= now() LIMIT 10");
            for (int row = 0; row < due.size(); ++row) {
                delete_up_to(database_, due.integer(row, 0), INT64_MAX, INT64_MAX);
                database_.run("DELETE FROM trowel_unnamed WHERE world = $1", {due.integer(row, 0)});
            }
        } catch (const Error&) {
            return;
        }
    }

    ConnectionPool database_;
    Leases leases_;
    SecretScheme scheme_;
    ScratchSpace scratch_{std::filesystem::temp_directory_path()};
};

}  // namespace
}  // namespace trowel::postgres

namespace trowel {

std::unique_ptr<WorldCatalog> open_postgres_catalog(const std::string& url, SecretScheme scheme) {
    try {
        return std::make_unique<postgres::Catalog>(url, scheme);
    } catch (const std::runtime_error& cause) {
        throw std::runtime_error(std::string("cannot keep worlds in the database: ") + cause.what());
    }
}

}  // namespace trowel
