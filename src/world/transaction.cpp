#include <trowel/world/transaction.hpp>

#include <utility>

namespace trowel {

Transaction::~Transaction() {
    if (!changes_.empty()) {
        write(changes_.backward());
    }
}

Changes Transaction::commit() {
    return std::exchange(changes_, {});
}

Changes commit(World& world, const Writes& writes) {
    Transaction transaction(world);
    transaction.write(writes);
    return transaction.commit();
}

}  // namespace trowel
