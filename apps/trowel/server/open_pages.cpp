#include "server/open_pages.hpp"

#include <algorithm>

namespace trowel::app {
namespace {

constexpr std::size_t most_bytes = std::size_t{512} << 20U;

}  // namespace

OpenPages::Registration::Registration(OpenPages& pages, PlayerId player, std::function<void()> evict)
    : pages_(pages), place_(pages.registrations_.emplace(player, this)), evict_(std::move(evict)) {}

OpenPages::Registration::~Registration() {
    pages_.bytes_ -= bytes_;
    pages_.registrations_.erase(place_);
}

void OpenPages::Registration::hold(std::size_t bytes) {
    pages_.bytes_ += bytes - bytes_;
    bytes_ = bytes;
    if (pages_.bytes_ > most_bytes) {
        Registration& greediest = pages_.greediest();
        pages_.bytes_ -= greediest.bytes_;
        greediest.bytes_ = 0;
        greediest.evict_();
    }
}

OpenPages::Registration& OpenPages::greediest() const {
    std::map<PlayerId, std::size_t> totals;
    for (const auto& [player, registration] : registrations_) {
        totals[player] += registration->bytes_;
    }
    const auto greed = [&](const auto& entry) { return std::pair(totals[entry.first], entry.second->bytes_); };
    return *std::ranges::max_element(registrations_, {}, greed)->second;
}

}  // namespace trowel::app
