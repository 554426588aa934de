#pragma once

// What the fuzzer runs, and the quick test too.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace dtc::test {

/// An input is one message without its checksum, or several with this between them.
inline constexpr std::string_view message_separator = "\xfe\xed\xfa\xce";

/// Real messages and store entries of every role, as inputs.
std::vector<std::string> seed_inputs();

/// Changes one note of a message, and keeps the lengths around it right. Without a note, it does nothing.
void mutate_note(std::string& input, std::size_t choice, const std::function<void(std::string&)>& mutate);

/// Gives the messages, with good checksums, to a peer, an authority and a client, and updates those. Returns
/// how many times one was accepted. Throws if a message broke a core.
std::size_t feed(std::string_view input);

}  // namespace dtc::test
