#pragma once

#include <trowel/world/attachments.hpp>
#include <trowel/world/light.hpp>
#include <trowel/world/sign.hpp>

#include <optional>
#include <string_view>

// The attachments that Trowel itself gives a meaning. World files hold their names and fields, which never change.

namespace trowel {

inline constexpr const char* light_attachment = "trowel:light";
inline constexpr const char* sign_attachment = "trowel:sign";

/// The most that a light and a sign come to together, as `Attachments::bytes` counts them.
inline constexpr std::size_t max_built_in_attachment_bytes = 1024;

[[nodiscard]] inline bool is_built_in(std::string_view attachment) {
    return attachment == light_attachment || attachment == sign_attachment;
}

[[nodiscard]] std::optional<Sign> sign_in(const Attachments& attachments);
void set_sign(Attachments& attachments, const std::optional<Sign>& sign);

/// Why an attachment of one of these names is not valid; nothing if it is.
[[nodiscard]] std::optional<std::string_view> find_built_in_flaw(std::string_view name, const Attachment& attachment);

/// Why `Attachments::is_sound` is false; nothing if it is true.
[[nodiscard]] std::optional<std::string_view> find_flaw(const Attachments& attachments);

/// The attachments that are the game's own.
[[nodiscard]] Attachments::Map without_built_in(const Attachments& attachments);

}  // namespace trowel
