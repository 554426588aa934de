// What a host says to the proxy's server, and what a host hears, with no network between.

#include "adapters/proxy/news.hpp"
#include "adapters/proxy/server/lodge.hpp"
#include "tests/fuzz/target.hpp"

namespace dtc::test {
namespace {

using namespace proxy;

/// A host that says its piece, and hangs up.
class Script final : public Stream {
 public:
  explicit Script(std::span<const std::string_view> messages) : unread_(messages) {}

  bool read(std::string& bytes) override {
    if (unread_.empty()) return false;
    bytes = unread_.front();
    unread_ = unread_.subspan(1);
    return true;
  }
  bool write(std::string bytes) override {
    ToHost message;
    expect(decode(bytes, message), "the server says what no host can read");
    if (const auto* reply = std::get_if<Reply>(&message)) statuses.push_back(reply->status);
    return true;
  }
  void cancel() override { unread_ = {}; }
  std::string peer() const override { return "script"; }

  std::vector<Status> statuses;

 private:
  std::span<const std::string_view> unread_;
};

/// Returns 1 if the bytes are such a message.
template <class Message>
std::size_t read_as(std::string_view bytes) {
  Message message;
  if (!decode(bytes, message)) return 0;
  const std::string again = encode(message);
  expect(decode(again, message) && encode(message) == again,
         "a message changed when it was written and read");
  if constexpr (std::is_same_v<Message, ToHost>) {
    if (const auto* news = std::get_if<News>(&message)) accepted(unpack(*news, 20).status());
  }
  return 1;
}

/// Counts the requests that succeeded, and what was sound as a server's news.
std::size_t feed(std::string_view input) {
  // The greeting is fixed, since its settings may ask for any amount of work in a frame.
  static const std::string hello = encode(ToServer(Hello{.key = 1, .settings = Settings{}}));
  static const std::string join = encode(ToServer(Request{Join{}}));
  std::vector<std::string_view> messages = messages_in(input, 8);
  std::size_t taken = 0;
  for (const std::string_view message : messages) {
    read_as<ToServer>(message);
    taken += read_as<ToHost>(message) * (message.starts_with('\1') ? 1 : 0);
  }
  messages.insert(messages.begin(), {hello, join});
  Script script(messages);
  Lodge lodge({});
  lodge.give_notice();
  accepted(lodge.serve(script));
  expect(script.statuses.size() >= 2, "the host was not admitted");
  return taken + std::ranges::count_if(std::span(script.statuses).subspan(2), accepted);
}

std::string said(std::initializer_list<ToServer> messages) {
  std::string input;
  for (const ToServer& message : messages) input.append(encode(message)).append(message_separator);
  return input;
}

}  // namespace

FuzzTarget fuzz_target() {
  const ModifierId tool{0, 1};
  const auto frame = [&](double x) {
    return Frame{.step = 0.1, .poses = {{tool, {.position = {x, 0, -0.02}, .velocity = {1, 0, 0}}}}};
  };
  const std::vector<StampedPost> posts{{{3, 4}, {.height = -50}, {9, 1}}, {{5, 4}, {.height = 20}, {9, 2}}};
  const Request idle{Frame{0.1}};
  const Registered heights{kind_of<SupplyHeights, CoreCommand>(), true};
  std::vector<std::string> seeds{
      said({Request{pack(0, posts)}, Request{Flush{}}, Request{Reset{Box2{{0, 0}, {1, 1}}}},
            Request{Reset{}}}),
      said({Request{TakeSnapshot{{0, 1}}, {Job{1, Explosion{{5, 5}, 0.01}}}}, idle,
            Request{RestoreSnapshot{{0, 1}}}, Request{NoCall{}, {RemoveSnapshot{{0, 1}}}}}),
      said({Request{Frame{0.1}, {Job{1, Earthwork(Trench{{8, 0}, {8.3, 0}, 0.2, 0.05})}, Interest{}}}, idle}),
      said({Request{Frame{0.1},
                    {Loosen{{{0, 0}}}, RedrawSnow{}},
                    {{1, {0, 1}, ViewSettings{}}, {2, {0, 1}, Budgets{}}, {3, {0, 1}, Paged{}}}}}),
      said({Request{NoCall{}, {heights, AddModifier{tool, Foot{}}}}, Request{frame(0.5)},
            Answer{{}, std::vector<double>(256)}}),
      encode(ToHost(pack(5, posts))),
  };
  for (const AddModifier& added : {AddModifier{tool, Wheel{0.1, 0.1}}, AddModifier{tool, Blade{0.4, 0.2}},
                                   AddModifier{tool, Bucket{0.3, 0.01}}}) {
    seeds.push_back(
        said({Request{frame(0), {added}}, Request{frame(0.1)}, Request{Frame{0.1}, {RemoveModifier{tool}}}}));
  }
  return {.seeds = std::move(seeds), .feed = feed, .rounds = 600, .separator = message_separator};
}

}  // namespace dtc::test
