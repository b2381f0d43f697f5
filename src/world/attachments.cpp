#include "world/built_in_attachments.hpp"
#include "world/record_descriptions.hpp"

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

std::size_t bytes_of_attachment(const std::string& name, const Attachment& attachment) {
    constexpr std::size_t entry_bytes = 4;
    std::size_t total = entry_bytes + name.size();
    for (const auto& [field, value] : attachment) {
        const auto* text = std::get_if<std::string>(&value);
        total += entry_bytes + field.size() + (text != nullptr ? text->size() : numbers_in(value).size_bytes());
    }
    return total;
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
    std::size_t total = 0;
    for (const auto& [name, attachment] : all()) {
        total += bytes_of_attachment(name, attachment);
    }
    return total;
}

bool Attachments::is_sound() const {
    return empty() || !find_flaw(*this);
}

std::optional<std::string_view> find_flaw(const Attachments& attachments) {
    std::size_t own_bytes = 0;
    for (const auto& [name, attachment] : attachments.all()) {
        if (const auto flaw = is_built_in(name) ? find_built_in_flaw(name, attachment) : std::nullopt) {
            return flaw;
        }
        own_bytes += is_built_in(name) ? 0 : bytes_of_attachment(name, attachment);
        if (name.empty() || own_bytes > max_attachment_bytes || !std::ranges::all_of(attachment, is_sound_field)) {
            return unsound_attachments;
        }
    }
    return std::nullopt;
}

}  // namespace trowel
