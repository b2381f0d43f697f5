#include "base/paths.hpp"
#include "store/file_system.hpp"
#include "store/sqlite.hpp"

#include <trowel/store/detail/world_catalog.hpp>

#include <algorithm>
#include <mutex>

namespace trowel {
namespace {

namespace fs = std::filesystem;

constexpr const char* world_extension = ".world";

class HeldFile final : public HeldWorld {
public:
    HeldFile(fs::path path, SecretScheme scheme) : path_(std::move(path)), file_(path_), keys_(path_, scheme) {}

    [[nodiscard]] const fs::path& path() const override { return path_; }
    [[nodiscard]] WorldFile& file() override { return file_; }
    [[nodiscard]] KeyStore& keys() override { return keys_; }

private:
    fs::path path_;
    WorldFile file_;
    KeyStore keys_;
};

fs::path made_folder(const fs::path& folder) {
    fs::create_directories(folder);
    return fs::absolute(folder);
}

sqlite::Database open_catalog_file(const fs::path& folder) {
    sqlite::Database database(folder / "catalog.db", sqlite::Mode::create);
    database.execute(R"sql(
        CREATE TABLE IF NOT EXISTS keys (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
        CREATE TABLE IF NOT EXISTS creators (world TEXT PRIMARY KEY, creator TEXT NOT NULL) STRICT, WITHOUT ROWID;
        CREATE INDEX IF NOT EXISTS worlds_by_creator ON creators (creator);
    )sql");
    return database;
}

/// The files themselves say which worlds there are, so one can be moved in by hand. `catalog.db` has the rest.
class WorldFolder final : public WorldCatalog {
public:
    WorldFolder(const fs::path& folder, SecretScheme scheme) : folder_(made_folder(folder)), scheme_(scheme) {
        // Their files have been deleted by hand.
        for (const std::string& name : ask("SELECT world FROM creators")) {
            if (!fs::exists(path_of(name))) {
                forget_creator(name);
            }
        }
    }

    void start_serving(const std::string& /*address*/, const std::string& /*game*/) override {
        server_lock_ = std::make_unique<LockFile>(folder_ / "server.lock");
        if (server_lock_->state() == LockFile::State::taken) {
            throw std::runtime_error("another process serves " + utf8_of(folder_) + "; several need PostgreSQL");
        }
    }

    std::vector<std::string> names_after(const std::string& name, std::size_t most) override {
        std::set<std::string> names;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
            const std::string stem = utf8_of(entry.path().stem());
            if (entry.path().extension() == world_extension && is_world_name(stem) && stem > name) {
                names.insert(stem);
            }
            if (names.size() > most) {
                names.erase(std::prev(names.end()));
            }
        }
        return {names.begin(), names.end()};
    }

    Whereabouts locate(const std::string& name) override { return {fs::exists(path_of(name))}; }

    std::unique_ptr<HeldWorld> hold(const std::string& name, OnLost /*on_lost*/) override {
        return fs::exists(path_of(name)) ? std::make_unique<HeldFile>(path_of(name), scheme_) : nullptr;
    }

    bool add(const std::string& name, const ScratchFile& world, const std::string& creator) override {
        flush_to_disk(world.path());
        const std::scoped_lock lock(naming_);
        if (fs::exists(fs::symlink_status(path_of(name)))) {
            return false;
        }
        if (fs::exists(sqlite::log_path_of(path_of(name)))) {
            throw std::runtime_error(utf8_of(sqlite::log_path_of(path_of(name))) +
                                     " belongs to a file that was here before; move it away");
        }
        // Unlike a rename, this cannot replace a world that another process has just added.
        fs::create_hard_link(world.path(), path_of(name));
        fs::remove(world.path());
        if (creator.empty()) {
            forget_creator(name);
        } else {
            static_cast<void>(ask("REPLACE INTO creators VALUES (?, ?)", name, creator));
        }
        flush_to_disk(folder_);
        return true;
    }

    bool copy(const std::string& name, const ScratchFile& destination) override {
        if (!fs::exists(path_of(name))) {
            return false;
        }
        back_up(path_of(name), destination.path());
        return true;
    }

    Whereabouts remove(const std::string& name) override {
        const fs::path path = path_of(name);
        const std::scoped_lock lock(naming_);
        if (fs::is_regular_file(path) && sqlite::Database(path, sqlite::Mode::read).file().is_reserved()) {
            throw std::runtime_error(sqlite::in_use);
        }
        // The file goes first, since a world that had lost only its log would open without its latest edits.
        const bool was_there = fs::remove(path);
        fs::remove(sqlite::log_path_of(path));
        fs::remove(sqlite::index_path_of(path));
        flush_to_disk(folder_);
        forget_creator(name);
        return {was_there};
    }

    ScratchSpace& scratch() override { return scratch_; }

    std::vector<std::string> created_by(const std::string& creator) override {
        std::vector<std::string> names = ask("SELECT world FROM creators WHERE creator = ? ORDER BY world", creator);
        std::erase_if(names, [&](const std::string& name) { return !fs::exists(path_of(name)); });
        return names;
    }

    std::size_t count_created() override { return std::stoul(ask("SELECT count(*) FROM creators").at(0)); }

    void add_key(const std::string& hash) override { static_cast<void>(ask("INSERT INTO keys VALUES (?)", hash)); }

    bool has_key(const std::string& hash) override { return !ask("SELECT 1 FROM keys WHERE hash = ?", hash).empty(); }

    std::size_t remove_keys(const std::optional<std::string>& hash) override {
        return ask("DELETE FROM keys WHERE hash = coalesce(?, hash) RETURNING 1", hash).size();
    }

private:
    [[nodiscard]] fs::path path_of(const std::string& name) const {
        if (!is_world_name(name)) {
            throw std::invalid_argument("That is no world's name");
        }
        return folder_ / (name + world_extension);
    }

    /// The first column of each row.
    template <class... Values>
    [[nodiscard]] std::vector<std::string> ask(const char* query, const Values&... values) {
        const std::scoped_lock lock(asking_);
        // Or a key would go on working here after it had been revoked in the file that has taken this one's place.
        if (database_.has_moved()) {
            database_ = open_catalog_file(folder_);
        }
        std::vector<std::string> column;
        sqlite::Statement rows(database_, query);
        for (rows.start(values...); rows.next_row();) {
            column.push_back(rows.text());
        }
        return column;
    }

    void forget_creator(const std::string& name) {
        static_cast<void>(ask("DELETE FROM creators WHERE world = ?", name));
    }

    fs::path folder_;
    SecretScheme scheme_;
    ScratchSpace scratch_{folder_};
    std::mutex naming_;
    std::mutex asking_;
    sqlite::Database database_ = open_catalog_file(folder_);
    std::unique_ptr<LockFile> server_lock_;
};

}  // namespace

bool is_world_name(std::string_view name) {
#ifdef _WIN32
    // These name devices, whatever extension follows.
    const bool is_port =
        name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) && name[3] >= '0' && name[3] <= '9';
    if (is_port || name == "con" || name == "prn" || name == "aux" || name == "nul") {
        return false;
    }
#endif
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789-_";
    return !name.empty() && name.size() <= longest_world_name && name[0] != '-' && name[0] != '_' &&
           name.find_first_not_of(letters) == std::string_view::npos;
}

void prepare_for_many_worlds() {
    sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0);
    sqlite3_config(SQLITE_CONFIG_PAGECACHE, nullptr, 0, 0);
    // Counting its allocations takes a lock that all threads share.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

std::unique_ptr<WorldCatalog> open_world_folder(const fs::path& folder, SecretScheme scheme) {
    const std::string failure = "cannot keep worlds in " + utf8_of(folder) + ": ";
    try {
        return std::make_unique<WorldFolder>(folder, scheme);
    } catch (const fs::filesystem_error& cause) {
        throw std::runtime_error(failure + (fs::is_regular_file(folder) ? "it is a file" : cause.code().message()));
    } catch (const std::runtime_error& cause) {
        throw std::runtime_error(failure + cause.what());
    }
}

}  // namespace trowel
