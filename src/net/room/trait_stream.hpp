#pragma once

#include "net/room/commit_summary.hpp"
#include "net/room/relevant_set.hpp"

namespace trowel {

/// Works out which traits to send one page. Of a trait that it may not see, a page does not learn even the name.
///
/// A *guarded* trait is one that only its holder's builders see. Who they are can change while the trait does not, so
/// the stream remembers what it has sent of those, and asks again.
class TraitStream {
public:
    TraitStream(const Rules& rules, const World& world, const RelevantSet& relevant, PlayerId viewer)
        : rules_(rules), world_(world), relevant_(relevant), viewer_(viewer) {}

    /// Adds the traits of a holder that is new to the page.
    void add_all_of(const Holder& holder, Writes& writes);

    /// Adds what the summaries call for. The relevant set is already up to date with them.
    void add_changes(std::span<const CommitSummary> summaries, Writes& writes);

    /// Asks again about a few holders of guarded traits, going round them all in turn.
    void review_some(Writes& writes);

private:
    using TraitWrites = std::vector<Write<TraitKey, Trait>>;

    [[nodiscard]] bool is_held(const Holder& holder) const;
    [[nodiscard]] bool is_guarded(const TraitKey& key) const;
    [[nodiscard]] bool is_plainly_shown(const TraitKey& key, const std::optional<Trait>& trait) const;
    /// An edit may change who can see the guarded traits of its objects, or of all.
    void doubt_edited(const CommitSummary& summary, std::set<Holder>& doubted);
    void review_guarded(const Holder& holder, bool sends_all, Writes& writes);

    const Rules& rules_;
    const World& world_;
    const RelevantSet& relevant_;
    PlayerId viewer_;
    std::map<Holder, TraitWrites> guarded_;  ///< Each holder that has guarded traits, and those that the page has.
    Holder last_reviewed_;
    std::size_t urgent_reviews_ = 0;  ///< How many holders are yet to be asked about since areas or players changed.
};

}  // namespace trowel
