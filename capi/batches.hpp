#pragma once

// Queries that answer many questions in one call.

#include "capi/twin.hpp"

namespace dtc::capi {

/// A host's array of fixed structs, each of which has a reserved field.
template <class Own>
std::vector<Own> read_fixed(const TwinOf<Own>* first, std::size_t count, const char* name, const char* item) {
  std::vector<Own> all;
  for (const TwinOf<Own>& c : items(first, count, name)) {
    if (c.reserved != 0) refuse({item, " ", all.size(), " sets its reserved field"});
    all.push_back(to_own<Own>(c));
  }
  return all;
}

/// A host's array of structs that carry their size.
template <class Own>
std::vector<Own> read_all(const TwinOf<Own>* first, std::size_t count, const char* name) {
  std::vector<Own> all;
  read_each(first, count, defaults<Own>(), name, [&](const auto& c) { all.push_back(to_own<Own>(c)); });
  return all;
}

/// Has `ask` fill an array of ours, and copies that to the host's, whose items are `size` bytes apart.
template <class Own>
Status answer_all(TwinOf<Own>* to, size_t count, size_t size, const char* name, const auto& ask) {
  auto* const first = reinterpret_cast<std::byte*>(items(to, count, name).data());
  checked_size<TwinOf<Own>>(size, name);
  std::vector<Own> answers(count);
  Status status = ask(answers);
  for (size_t i = 0; status && i < count; ++i) write_bytes(to_c(answers[i]), first + i * size, size);
  return status;
}

}  // namespace dtc::capi
