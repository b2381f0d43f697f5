#pragma once

#include <string>
#include <string_view>

namespace trowel::app {

/// 256 random bits, in letters that a URL and a cookie can hold.
[[nodiscard]] std::string new_secret();

/// In hexadecimal. Such a secret cannot be guessed, so one pass of BLAKE2b is enough, with no salt.
[[nodiscard]] std::string hash_of(std::string_view secret);

}  // namespace trowel::app
