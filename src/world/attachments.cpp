#include <trowel/world/attachments.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace trowel {
namespace {

std::span<const double> numbers_in(const AttachmentValue& value) {
    if (const auto* list = std::get_if<std::vector<double>>(&value)) {
        return *list;
    }
    const auto* number = std::get_if<double>(&value);
    return {number, number != nullptr ? 1U : 0U};
}

bool is_sound_field(const Attachment::value_type& field) {
    return !field.first.empty() &&
           std::ranges::all_of(numbers_in(field.second), [](double number) { return std::isfinite(number); });
}

}  // namespace

Attachments::Attachments(Map all) : all_(all.empty() ? nullptr : std::make_shared<const Map>(std::move(all))) {}

const Attachments::Map& Attachments::all() const {
    static const Map none;
    return empty() ? none : *all_;
}

const Attachment* Attachments::find(const std::string& name) const {
    const auto found = all().find(name);
    return found != all().end() ? &found->second : nullptr;
}

void Attachments::set(const std::string& name, const std::optional<Attachment>& attachment) {
    Map changed = all();
    changed.erase(name);
    if (attachment) {
        changed.emplace(name, *attachment);
    }
    *this = Attachments(std::move(changed));
}

std::size_t Attachments::bytes() const {
    constexpr std::size_t entry_bytes = 4;
    std::size_t total = 0;
    for (const auto& [name, attachment] : all()) {
        total += entry_bytes + name.size();
        for (const auto& [field, value] : attachment) {
            const auto* text = std::get_if<std::string>(&value);
            total += entry_bytes + field.size() + (text != nullptr ? text->size() : numbers_in(value).size_bytes());
        }
    }
    return total;
}

bool Attachments::is_sound() const {
    const auto is_sound_entry = [](const Map::value_type& entry) {
        return !entry.first.empty() && std::ranges::all_of(entry.second, is_sound_field);
    };
    return empty() || (bytes() <= max_attachment_bytes && std::ranges::all_of(*all_, is_sound_entry));
}

}  // namespace trowel
