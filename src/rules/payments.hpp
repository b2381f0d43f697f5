#pragma once

#include <trowel/world/world.hpp>

#include <span>

namespace trowel {

/// How much a command moved one balance because of one object. A balance is any whole-number trait but a piece's
/// health.
struct Payment {
    ObjectId cause = ObjectId::none;  ///< The object whose hook moved it; none for the command as a whole.
    std::uint32_t key = 0;            ///< A place in `Payments::keys`.
    std::int64_t amount = 0;

    bool operator==(const Payment&) const = default;
};

struct Payments {
    std::vector<TraitKey> keys{};
    std::vector<Payment> list{};

    bool operator==(const Payments&) const = default;
};

[[nodiscard]] bool is_health_or_wear(const TraitKey& key);

/// Notes which object each change of a balance was for, so that a rollback of some of a command's objects can move back
/// just their share.
class PaymentLedger {
public:
    [[nodiscard]] std::size_t size() const { return payments_.list.size(); }
    [[nodiscard]] const Payments& payments() const { return payments_; }
    [[nodiscard]] Payments take() { return std::move(payments_); }

    void add(ObjectId cause, const TraitKey& key, std::int64_t amount);
    /// Puts down to `cause` what the changes moved, less what has been noted since there were `earlier` payments.
    void note(ObjectId cause, const World& world, std::span<const Change<TraitKey, Trait>> changes,
              std::size_t earlier);
    void truncate(std::size_t size) { payments_.list.resize(size); }

private:
    [[nodiscard]] std::uint32_t index_of(const TraitKey& key);

    Payments payments_;
    std::map<TraitKey, std::uint32_t> indices_;
    std::vector<Payment> scratch_;
};

/// Leaves one payment for each cause and key, in that order, and none of zero.
void merge_payments(std::vector<Payment>& payments);

/// A trait's value, or with none its default, where no default is 0. Nothing if that is a text.
[[nodiscard]] std::optional<std::int64_t> number_in(const World& world, const TraitKey& key,
                                                    const std::optional<Trait>& trait);

}  // namespace trowel
