#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

namespace drawbench {

// Makes each value once, on whichever thread asks first. Keys need only ==.
template <class Key, class Value>
class Memo {
public:
    template <class Make>
    std::shared_ptr<const Value> get(const Key& key, const Make& make) {
        Entry& entry = find(key);
        const std::scoped_lock lock(entry.making);
        if (!entry.value) entry.value = std::make_shared<const Value>(make());
        return entry.value;
    }

private:
    struct Entry {
        explicit Entry(Key name) : key(std::move(name)) {}

        Key key;
        std::mutex making;
        std::shared_ptr<const Value> value;
    };

    Entry& find(const Key& key) {
        const std::scoped_lock lock(searching_);
        const auto found = std::ranges::find(entries_, key, &Entry::key);
        return found != entries_.end() ? *found : entries_.emplace_back(key);
    }

    std::mutex searching_;
    std::list<Entry> entries_;
};

}  // namespace drawbench
