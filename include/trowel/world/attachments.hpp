#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace trowel {

/// The most that one object's attachments may come to, as `Attachments::bytes` counts them. Its light and its sign,
/// which are the attachments `trowel:light` and `trowel:sign`, are extra.
inline constexpr std::size_t max_attachment_bytes = 1024;

/// A flag, a finite number, a text, or a list of finite numbers such as a vector.
using AttachmentValue = std::variant<bool, double, std::string, std::vector<double>>;
/// A named bundle of optional data on an object, as its fields' values by name.
using Attachment = std::map<std::string, AttachmentValue>;

/// An object's attachments, by name. They go with it through copies, blueprints, storage, undo and saves, and every
/// player is sent them. Copies share their data, and an object that has none takes no memory for them in a world.
/// An object that a player places or copies keeps only those that `BuildRules::attachments` lists.
class Attachments {
public:
    using Map = std::map<std::string, Attachment>;

    Attachments() = default;
    explicit Attachments(Map all);

    [[nodiscard]] bool empty() const { return all_ == nullptr; }
    [[nodiscard]] const Map& all() const;
    /// The attachment of that name, or null if there is none.
    [[nodiscard]] const Attachment* find(const std::string& name) const;
    /// Replaces the attachment of that name. No value removes it.
    void set(const std::string& name, const std::optional<Attachment>& attachment);

    /// The total size: the lengths of the names and texts, 8 for each number, and 4 for each attachment and field.
    [[nodiscard]] std::size_t bytes() const;
    /// Whether the attachments are valid: no name is empty, each number is finite, and they fit `max_attachment_bytes`.
    [[nodiscard]] bool is_sound() const;

    bool operator==(const Attachments& other) const { return all_ == other.all_ || all() == other.all(); }

private:
    std::shared_ptr<const Map> all_;
};

}  // namespace trowel
