#include "access/keyring.hpp"

#include "access/secrets.hpp"
#include "store/checks.hpp"
#include "store/schema.hpp"
#include "store/stamp.hpp"

#include <trowel/world/player.hpp>

namespace trowel::app {
namespace {

constexpr int most_keys_of_a_kind = 32;
constexpr int first_format_with_keys = 4;

sqlite::Database open_keys(const std::filesystem::path& world) {
    try {
        sqlite::Database database(world);
        check_before_reading(database);
        check_writable(database);
        if (format_of(database) < first_format_with_keys) {
            throw sqlite::Error("it has none yet; serve it once");
        }
        // Checkpoints are left to the world's holder, which knows whether the file is still the log's own.
        database.execute("PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 0");
        return database;
    } catch (const sqlite::Error& cause) {
        throw std::runtime_error("cannot open the links of the world " + world.string() + ": " + cause.what());
    }
}

}  // namespace

Keyring::Keyring(const std::filesystem::path& world) : database_(open_keys(world)), location_(database_) {}

template <class... Values>
std::string Keyring::ask(const char* query, const Values&... values) const {
    sqlite::Statement statement(database_, query);
    statement.start(values...);
    return statement.next_row() ? statement.text() : "";
}

template <class... Values>
void Keyring::run(const char* statement, const Values&... values) {
    sqlite::Statement(database_, statement).run(values...);
}

void Keyring::in_transaction(const std::function<void()>& write) {
    try {
        if (!location_.has_all()) {
            throw sqlite::Error("the world's file or its log has been moved or deleted");
        }
        database_.execute("BEGIN IMMEDIATE");
        write();
        if (format_of(database_) >= first_stamped_format) {
            advance_stamp(database_);
        }
        database_.execute("COMMIT");
    } catch (const sqlite::Error& cause) {
        database_.roll_back();
        throw std::runtime_error(std::string("cannot save a key: ") + cause.what());
    }
}

std::optional<Key> Keyring::find(std::string_view secret) const {
    // How long this takes could tell of a hash at most, which is of no use in finding its secret.
    const std::string hash = hash_of(secret);
    sqlite::Statement row(database_, "SELECT kind, player FROM keys WHERE hash = ?");
    row.start(hash);
    return row.next_row() ? std::optional(Key{static_cast<KeyKind>(row.integer()), row.text()}) : std::nullopt;
}

std::string Keyring::add(const Key& key) {
    return add_keeping(key, most_keys_of_a_kind);
}

std::string Keyring::renew(const Key& key) {
    return add_keeping(key, 1);
}

std::string Keyring::add_keeping(const Key& key, int kept) {
    std::string secret = new_secret();
    in_transaction([&] {
        run("INSERT INTO keys (hash, kind, player) VALUES (?, ?, ?)", hash_of(secret), key.kind, key.player);
        run("DELETE FROM keys WHERE id IN "
            "(SELECT id FROM keys WHERE kind = ? AND player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            key.kind, key.player, kept);
        if (kept == 1 && key.kind == KeyKind::personal_link && key.player == first_owner()) {
            run("DELETE FROM keys WHERE kind = ? AND player = '' AND hash != ?", key.kind, hash_of(secret));
        }
    });
    return secret;
}

void Keyring::write_change(std::string_view secret, const Key& key) {
    run("UPDATE keys SET kind = ?, player = ? WHERE hash = ?", key.kind, key.player, hash_of(secret));
}

void Keyring::change(std::string_view secret, const Key& key) {
    in_transaction([&] { write_change(secret, key); });
}

void Keyring::claim(std::string_view secret, const std::string& player) {
    in_transaction([&] {
        write_change(secret, {KeyKind::personal_link, player});
        run("DELETE FROM keys WHERE kind = ? AND player IN ('', ?) AND hash != ?", KeyKind::personal_link, player,
            hash_of(secret));
    });
}

void Keyring::sign_out(const std::string& player) {
    in_transaction([&] {
        run("DELETE FROM keys WHERE kind IN (?, ?) AND player = ?", KeyKind::browser, KeyKind::public_browser, player);
    });
}

std::string Keyring::invite_mark() const {
    return ask("SELECT substr(hash, 1, 12) FROM keys WHERE kind = ?", KeyKind::invite_link);
}

std::string Keyring::first_owner() const {
    return ask("SELECT name FROM players WHERE role = ? ORDER BY id", Role::owner);
}

bool Keyring::has_signed_in_owner() const {
    return !ask("SELECT name FROM players JOIN keys ON player = name WHERE role = ? AND kind IN (?, ?)", Role::owner,
                KeyKind::browser, KeyKind::public_browser)
                .empty();
}

std::map<std::string, bool> Keyring::players() const {
    std::map<std::string, bool> players;
    for (sqlite::Statement rows(database_, "SELECT name, removed FROM players"); rows.next_row();) {
        const std::string name = rows.text();
        players[name] = rows.integer() != 0;
    }
    return players;
}

void Keyring::check_world() const {
    try {
        read_any_format(database_);
    } catch (const sqlite::Error& cause) {
        throw std::runtime_error(std::string("cannot open the world: ") + cause.what());
    }
}

std::string Keyring::identity() const {
    return ask("SELECT identity FROM server");
}

std::string Keyring::address() const {
    return ask("SELECT address FROM server");
}

void Keyring::note_address(const std::string& address) {
    if (address != this->address()) {
        in_transaction([&] { run("UPDATE server SET address = ?", address); });
    }
}

}  // namespace trowel::app
