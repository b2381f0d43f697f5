#include "access/secrets.hpp"

#include <sodium.h>

#include <array>
#include <stdexcept>

namespace trowel::app {
namespace {

using Bits = std::array<unsigned char, 32>;

void start_sodium() {
    if (sodium_init() < 0) {
        throw std::runtime_error("libsodium could not start");
    }
}

/// Unlike base64, it has no hyphen for a chat program to leave off the end of a link.
std::string in_hexadecimal(const Bits& bits) {
    std::array<char, 2 * sizeof(Bits) + 1> letters{};
    return sodium_bin2hex(letters.data(), letters.size(), bits.data(), bits.size());
}

std::string new_secret() {
    start_sodium();
    Bits bits{};
    randombytes_buf(bits.data(), bits.size());
    return in_hexadecimal(bits);
}

const unsigned char* data_of(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

Bits digest_of(std::string_view text) {
    start_sodium();
    Bits hash{};
    crypto_generichash(hash.data(), hash.size(), data_of(text), text.size(), nullptr, 0);
    return hash;
}

std::string hash_of(std::string_view secret) {
    return in_hexadecimal(digest_of(secret));
}

/// It must differ from the secret's hash, which is in the world's file.
Bits encryption_key_of(std::string_view secret) {
    static_assert(sizeof(Bits) == crypto_secretbox_KEYBYTES);
    return digest_of("encryption " + std::string(secret));
}

constexpr std::size_t nonce_bytes = crypto_secretbox_NONCEBYTES;
constexpr std::size_t encryption_overhead = nonce_bytes + crypto_secretbox_MACBYTES;

}  // namespace

SecretScheme sodium_secrets() {
    return {new_secret, hash_of};
}

std::string derived_secret(std::string_view secret, std::string_view text) {
    // The key must differ from the secret's hash, which may be stored.
    const Bits key = digest_of("derivation " + std::string(secret));
    Bits hash{};
    crypto_generichash(hash.data(), hash.size(), data_of(text), text.size(), key.data(), key.size());
    return in_hexadecimal(hash);
}

bool is_same_secret(std::string_view first, std::string_view second) {
    return first.size() == second.size() && sodium_memcmp(first.data(), second.data(), first.size()) == 0;
}

std::string encrypted(std::string_view text, std::string_view secret) {
    const Bits key = encryption_key_of(secret);
    std::string bytes(encryption_overhead + text.size(), '\0');
    auto* nonce = reinterpret_cast<unsigned char*>(bytes.data());
    randombytes_buf(nonce, nonce_bytes);
    crypto_secretbox_easy(nonce + nonce_bytes, data_of(text), text.size(), nonce, key.data());
    return bytes;
}

std::optional<std::string> decrypted(std::string_view bytes, std::string_view secret) {
    if (bytes.size() < encryption_overhead) {
        return std::nullopt;
    }
    std::string text(bytes.size() - encryption_overhead, '\0');
    const int status =
        crypto_secretbox_open_easy(reinterpret_cast<unsigned char*>(text.data()), data_of(bytes) + nonce_bytes,
                                   bytes.size() - nonce_bytes, data_of(bytes), encryption_key_of(secret).data());
    return status == 0 ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace trowel::app
