#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace trowel {

class TransactionLog;

/// What an access key is for. The numbers are saved in world files.
enum class KeyKind : std::uint8_t {
    personal_link = 0,   ///< Signs a browser in as its player. With no player, it makes the world's owner.
    invite_link = 1,     ///< Makes whoever opens it a member.
    browser = 2,         ///< Kept in the cookie of a browser that came by a link.
    public_browser = 3,  ///< Kept in the cookie of a browser that came without a link.
    backend = 4,         ///< Lets a game's own servers act as the game.
};

/// What a secret gives access to.
struct AccessKey {
    KeyKind kind = KeyKind::browser;
    std::string player{};
};

/// The cryptography of a `KeyStore`, which the library leaves to the server.
struct SecretScheme {
    std::string (*new_secret)();
    std::string (*hash_of)(std::string_view secret);
};

/// The hashes of a server's secrets, in a world's file. Any process may open the store while another has the world
/// open, and sees that process's changes at once. It may be used from any one thread at a time. A failure throws
/// `std::runtime_error`.
class KeyStore {
public:
    /// With a log, the file is a working copy of that log's.
    KeyStore(const std::filesystem::path& world, SecretScheme scheme, TransactionLog* log = nullptr);
    ~KeyStore();
    KeyStore(const KeyStore&) = delete;
    KeyStore& operator=(const KeyStore&) = delete;

    [[nodiscard]] std::optional<AccessKey> find(std::string_view secret) const;
    /// Adds a key and returns its secret, which is not stored. Only a player's latest 32 keys of one kind stay valid.
    /// Backends' keys all do.
    [[nodiscard]] std::string add(const AccessKey& key);
    /// Adds a key and returns its secret, and revokes the player's other keys of that kind.
    [[nodiscard]] std::string renew(const AccessKey& key);
    void change(std::string_view secret, const AccessKey& key);
    /// Makes a link the player's personal link. Revokes their other links, and any link that would make an owner.
    void claim(std::string_view secret, const std::string& player);
    /// Revokes the keys of all the player's browsers.
    void sign_out(const std::string& player);

    /// Adds a key whose secret the caller has made with the same scheme.
    void add(const AccessKey& key, std::string_view secret);

    /// Revokes a backend's key, and answers whether there was one.
    bool revoke_backend(std::string_view secret);

    /// Revokes all backends' keys, and answers how many there were.
    std::size_t revoke_backends();

    /// The answer that a `SavedReply` has under this key. A world keeps the latest 100,000.
    [[nodiscard]] std::optional<std::string> saved_reply(const std::string& key) const;

    /// A text that identifies the current invite link without revealing it. It is empty if there is no invite link.
    [[nodiscard]] std::string invite_mark() const;
    /// The name of the owner who joined first, or an empty text.
    [[nodiscard]] std::string first_owner() const;
    [[nodiscard]] bool has_signed_in_owner() const;
    /// Whether each player is removed, by name.
    [[nodiscard]] std::map<std::string, bool> players() const;
    /// Throws if the world is damaged.
    void check_world() const;

    /// A text that tells this world from others. It is no secret.
    [[nodiscard]] std::string identity() const;
    /// Makes a copy a world of its own, which no key or cookie of the original opens.
    void renew_identity();
    /// The address at which the world was last served, or an empty text.
    [[nodiscard]] std::string address() const;
    /// `direct` is where the server listens, whatever proxy leads there.
    void set_address(const std::string& address, const std::string& direct = "");
    /// The `direct` address as last set, if a process has the world open now. Otherwise nothing.
    [[nodiscard]] std::optional<std::string> holder_address() const;

private:
    void add_keeping(const AccessKey& key, std::string_view secret, int kept);
    void write_change(std::string_view secret, const AccessKey& key);

    struct Connection;
    std::unique_ptr<Connection> connection_;
    SecretScheme scheme_;
};

}  // namespace trowel
