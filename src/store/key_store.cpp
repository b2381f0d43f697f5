#include "base/paths.hpp"
#include "store/checks.hpp"
#include "store/location.hpp"
#include "store/schema.hpp"
#include "store/stamp.hpp"
#include "store/transaction_log.hpp"

#include <trowel/store/detail/key_store.hpp>
#include <trowel/world/player.hpp>

#include <limits>

namespace trowel {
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
        throw std::runtime_error("cannot open the links of the world " + utf8_of(world) + ": " + cause.what());
    }
}

}  // namespace

struct KeyStore::Connection {
    Connection(const std::filesystem::path& world, TransactionLog* its_log)
        : database(open_keys(world)), location(database), log(its_log) {
        if (log != nullptr) {
            database.execute("PRAGMA synchronous = OFF");
        }
    }

    /// The first column of the first row; empty if there is no row.
    [[nodiscard]] std::string ask(const char* query, const auto&... values) const {
        sqlite::Statement statement(database, query);
        statement.start(values...);
        return statement.next_row() ? statement.text() : "";
    }

    void run(const char* statement, const auto&... values) { sqlite::Statement(database, statement).run(values...); }

    /// Every write is made through this, so that it is stamped.
    void in_transaction(const std::function<void()>& write) const {
        try {
            if (!location.has_all()) {
                throw sqlite::Error("the world's file or its log has been moved or deleted");
            }
            database.execute("BEGIN IMMEDIATE");
            if (format_of(database) >= first_stamped_format) {
                advance_stamp(database);
            }
            write_and_commit(log, database, write);
        } catch (const sqlite::Error& cause) {
            database.roll_back();
            throw std::runtime_error(std::string("cannot save a key: ") + cause.what());
        }
    }

    sqlite::Database database;
    Location location;
    TransactionLog* log;
};

KeyStore::KeyStore(const std::filesystem::path& world, SecretScheme scheme, TransactionLog* log)
    : connection_(std::make_unique<Connection>(world, log)), scheme_(scheme) {}

KeyStore::~KeyStore() = default;

std::optional<AccessKey> KeyStore::find(std::string_view secret) const {
    // How long this takes could tell of a hash at most, which is of no use in finding its secret.
    const std::string hash = scheme_.hash_of(secret);
    sqlite::Statement row(connection_->database, "SELECT kind, player FROM keys WHERE hash = ?");
    row.start(hash);
    return row.next_row() ? std::optional(AccessKey{static_cast<KeyKind>(row.integer()), row.text()}) : std::nullopt;
}

std::string KeyStore::add(const AccessKey& key) {
    std::string secret = scheme_.new_secret();
    add(key, secret);
    return secret;
}

void KeyStore::add(const AccessKey& key, std::string_view secret) {
    add_keeping(key, secret, key.kind == KeyKind::backend ? std::numeric_limits<int>::max() : most_keys_of_a_kind);
}

std::string KeyStore::renew(const AccessKey& key) {
    std::string secret = scheme_.new_secret();
    add_keeping(key, secret, 1);
    return secret;
}

void KeyStore::add_keeping(const AccessKey& key, std::string_view secret, int kept) {
    connection_->in_transaction([&] {
        connection_->run("INSERT INTO keys (hash, kind, player) VALUES (?, ?, ?)", scheme_.hash_of(secret), key.kind,
                         key.player);
        connection_->run("DELETE FROM keys WHERE id IN "
                         "(SELECT id FROM keys WHERE kind = ? AND player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                         key.kind, key.player, kept);
        if (kept == 1 && key.kind == KeyKind::personal_link && key.player == first_owner()) {
            connection_->run("DELETE FROM keys WHERE kind = ? AND player = '' AND hash != ?", key.kind,
                             scheme_.hash_of(secret));
        }
    });
}

void KeyStore::write_change(std::string_view secret, const AccessKey& key) {
    connection_->run("UPDATE keys SET kind = ?, player = ? WHERE hash = ?", key.kind, key.player,
                     scheme_.hash_of(secret));
}

void KeyStore::change(std::string_view secret, const AccessKey& key) {
    connection_->in_transaction([&] { write_change(secret, key); });
}

void KeyStore::claim(std::string_view secret, const std::string& player) {
    connection_->in_transaction([&] {
        write_change(secret, {KeyKind::personal_link, player});
        // The links that would make a first owner stay until there is one.
        connection_->run("DELETE FROM keys WHERE kind = ? AND player IN (?, ?) AND hash != ?", KeyKind::personal_link,
                         first_owner().empty() ? player : std::string(), player, scheme_.hash_of(secret));
    });
}

void KeyStore::sign_out(const std::string& player) {
    connection_->in_transaction([&] {
        connection_->run("DELETE FROM keys WHERE kind IN (?, ?) AND player = ?", KeyKind::browser,
                         KeyKind::public_browser, player);
    });
}

bool KeyStore::revoke_backend(std::string_view secret) {
    const std::optional<AccessKey> key = find(secret);
    if (!key || key->kind != KeyKind::backend) {
        return false;
    }
    connection_->in_transaction([&] { connection_->run("DELETE FROM keys WHERE hash = ?", scheme_.hash_of(secret)); });
    return true;
}

std::size_t KeyStore::revoke_backends() {
    std::size_t count = 0;
    connection_->in_transaction([&] {
        sqlite::Statement removal(connection_->database, "DELETE FROM keys WHERE kind = ? RETURNING id");
        for (removal.start(KeyKind::backend); removal.next_row();) {
            ++count;
        }
    });
    return count;
}

std::optional<std::string> KeyStore::saved_reply(const std::string& key) const {
    sqlite::Statement row(connection_->database, "SELECT answer FROM replies WHERE key = ?");
    row.start(key);
    return row.next_row() ? std::optional(row.text()) : std::nullopt;
}

std::string KeyStore::invite_mark() const {
    return connection_->ask("SELECT substr(hash, 1, 12) FROM keys WHERE kind = ?", KeyKind::invite_link);
}

std::string KeyStore::first_owner() const {
    return connection_->ask("SELECT name FROM players WHERE role = ? ORDER BY id", Role::owner);
}

bool KeyStore::has_signed_in_owner() const {
    return !connection_
                ->ask("SELECT name FROM players JOIN keys ON player = name WHERE role = ? AND kind IN (?, ?)",
                      Role::owner, KeyKind::browser, KeyKind::public_browser)
                .empty();
}

std::map<std::string, bool> KeyStore::players() const {
    std::map<std::string, bool> players;
    for (sqlite::Statement rows(connection_->database, "SELECT name, removed FROM players"); rows.next_row();) {
        const std::string name = rows.text();
        players[name] = rows.integer() != 0;
    }
    return players;
}

void KeyStore::check_world() const {
    try {
        read_any_format(connection_->database);
    } catch (const sqlite::Error& cause) {
        throw std::runtime_error(std::string("cannot open the world: ") + cause.what());
    }
}

std::string KeyStore::identity() const {
    return connection_->ask("SELECT identity FROM server");
}

void KeyStore::renew_identity() {
    connection_->in_transaction([&] {
        connection_->database.execute("DELETE FROM keys; DELETE FROM replies; DELETE FROM receipts;"
                                      "UPDATE server SET identity = lower(hex(randomblob(8)))");
    });
}

std::string KeyStore::address() const {
    return connection_->ask("SELECT address FROM server");
}

void KeyStore::set_address(const std::string& address, const std::string& direct) {
    if (address != this->address() || direct != connection_->ask("SELECT direct_address FROM server")) {
        connection_->in_transaction(
            [&] { connection_->run("UPDATE server SET address = ?, direct_address = ?", address, direct); });
    }
}

std::optional<std::string> KeyStore::holder_address() const {
    if (!connection_->database.file().is_reserved()) {
        return std::nullopt;
    }
    const bool has_address = format_of(connection_->database) >= first_format_with_history;
    return has_address ? connection_->ask("SELECT direct_address FROM server") : "";
}

}  // namespace trowel
