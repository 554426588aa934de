#include "capi/shared_commands.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

dtc_entry lend_entry(const Entry& entry) {
  const auto& [key, data] = entry;
  return {to_c(key), 0, data.data(), data.size()};
}

Status give_batch(Host<dtc_save_fn> host, Scratch& scratch, const SaveBatch& batch) {
  const auto& [time, epoch, entries, last] = batch;
  Scratch::Lease room(scratch, entries.size() * sizeof(dtc_entry));
  const dtc_save_batch c{sizeof c,       time, epoch, room.lay_out(entries, sizeof(dtc_entry), lend_entry),
                         entries.size(), last};
  return host(&c);
}

}  // namespace

Save capi::save_by(dtc_save_fn function, void* context) {
  const auto body = [scratch = std::make_shared<Scratch>()](auto host, const SaveBatch& batch) {
    return give_batch(host, *scratch, batch);
  };
  return command_of<Save>(function, context, body);
}

dtc_status dtc_set_save(dtc_core* core, dtc_save_fn command, void* context) {
  return with_core(core, [&](Core& own) { return own.set_command(save_by(command, context)); });
}

dtc_status dtc_set_load(dtc_core* core, dtc_load_fn command, void* context) {
  return set_command<Load>(core, command, context,
                           [](auto host, const EntryKey& key, std::vector<std::byte>& data) {
                             const dtc_entry_key c = to_c(key);
                             data.clear();
                             return host(&c, as_list(data));
                           });
}

dtc_status dtc_save(dtc_core* core) {
  return with_core(core, [](Core& own) { return own.save(); });
}

dtc_status dtc_load(dtc_core* core, const void* entry, size_t size, uint32_t loading) {
  return with_core(core, [&](Core& own) {
    return own.load(bytes_of(entry, size, "entry"), to_own<Loading>(loading, "loading"));
  });
}

dtc_status dtc_merge_entries(const void* first, size_t first_size, const void* second, size_t second_size,
                             dtc_bytes_fn take, void* context) {
  return guarded([&] {
    const Host host{not_null(take, "take"), context};
    const auto merged =
        merge_entries(bytes_of(first, first_size, "first"), bytes_of(second, second_size, "second"));
    return merged ? host(merged->data(), merged->size()) : merged.status();
  });
}
