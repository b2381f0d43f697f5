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

std::string hash_of(std::string_view secret) {
    start_sodium();
    Bits hash{};
    crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(secret.data()), secret.size(),
                       nullptr, 0);
    return in_hexadecimal(hash);
}

}  // namespace

SecretScheme sodium_secrets() {
    return {new_secret, hash_of};
}

}  // namespace trowel::app
