#pragma once

#include <trowel/world/face.hpp>
#include <trowel/world/part.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace trowel {

inline constexpr std::size_t max_sign_characters = 200;

/// Plain text on one face of a part. It is drawn as large as fits the face.
struct Sign {
    std::string text{};  ///< UTF-8, of up to `max_sign_characters` code points. A line feed starts a new line.
    PartFace face = PartFace::front;
    Color color = Color::from_rgb(0x000000);

    bool operator==(const Sign&) const = default;
};

/// A part's sign. It is kept among the part's attachments, so that a part without one pays nothing.
[[nodiscard]] std::optional<Sign> sign_of(const Part& part);

/// Gives the part a sign, or with no value takes its sign away.
void set_sign(Part& part, const std::optional<Sign>& sign);

}  // namespace trowel
