#pragma once

#include <trowel/store/detail/key_store.hpp>

namespace trowel::app {

/// A secret is 256 random bits, in letters that a URL and a cookie can hold. Such a secret cannot be guessed, so its
/// hash is one pass of BLAKE2b, with no salt.
[[nodiscard]] SecretScheme sodium_secrets();

}  // namespace trowel::app
