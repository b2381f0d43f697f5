#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace trowel {

/// The numbers are saved in world files.
enum class KeyKind : std::uint8_t {
    personal_link = 0,   ///< Signs a browser in as its player. With no player, it makes the world's owner.
    invite_link = 1,     ///< Makes a member.
    browser = 2,         ///< Is in the cookie of a browser that came by a link.
    public_browser = 3,  ///< Is in the cookie of a browser that came without a link.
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

/// The hashes of a server's secrets, in a world's file. Any process may open this while another holds the world, and
/// sees that one's changes at once. It may be used from any one thread at a time. A failure throws
/// `std::runtime_error`.
class KeyStore {
public:
    KeyStore(const std::filesystem::path& world, SecretScheme scheme);
    ~KeyStore();
    KeyStore(const KeyStore&) = delete;
    KeyStore& operator=(const KeyStore&) = delete;

    [[nodiscard]] std::optional<AccessKey> find(std::string_view secret) const;
    /// Answers a new secret, which is not kept. Of a player's keys of one kind, only the latest 32 last.
    [[nodiscard]] std::string add(const AccessKey& key);
    /// Answers a new secret, and ends the player's other keys of that kind.
    [[nodiscard]] std::string renew(const AccessKey& key);
    void change(std::string_view secret, const AccessKey& key);
    /// Makes a link that player's. Their other links end, and so do those that would make an owner.
    void claim(std::string_view secret, const std::string& player);
    /// Ends the keys of all the player's browsers.
    void sign_out(const std::string& player);

    /// A text that differs for each invite link, and tells nothing of it. It is empty if there is no such link.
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
    /// The address at which the world was last served, or an empty text.
    [[nodiscard]] std::string address() const;
    void set_address(const std::string& address);

private:
    [[nodiscard]] std::string add_keeping(const AccessKey& key, int kept);
    void write_change(std::string_view secret, const AccessKey& key);

    struct Connection;
    std::unique_ptr<Connection> connection_;
    SecretScheme scheme_;
};

}  // namespace trowel
