#pragma once

#include <trowel/store/detail/key_store.hpp>

namespace trowel::app {

/// A secret is 256 random bits, in letters that a URL and a cookie can hold. Such a secret cannot be guessed, so its
/// hash is one pass of BLAKE2b, with no salt.
[[nodiscard]] SecretScheme sodium_secrets();

/// A secret that only who has `secret` can make from the text, and that tells nothing of `secret`.
[[nodiscard]] std::string derived_secret(std::string_view secret, std::string_view text);
/// In a time that tells nothing of either.
[[nodiscard]] bool is_same_secret(std::string_view first, std::string_view second);

/// Encrypts a text, so that only who has the secret can read it.
[[nodiscard]] std::string encrypted(std::string_view text, std::string_view secret);
/// Nothing if it was encrypted with another secret.
[[nodiscard]] std::optional<std::string> decrypted(std::string_view bytes, std::string_view secret);

}  // namespace trowel::app
