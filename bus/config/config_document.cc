#include "bus/config/config_document.h"

#include <yaml-cpp/eventhandler.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "inputbus/core/base/printable.h"

namespace inputbus::config {
namespace {

int lineOf(const YAML::Mark& mark) { return mark.line + 1; }

// Notes how far the parser has come.
struct Progress final : YAML::EventHandler {
  using Mark = YAML::Mark;
  using Anchor = YAML::anchor_t;
  using Style = YAML::EmitterStyle::value;

  void OnDocumentStart(const Mark& mark) override { documentLine = lineOf(mark); }
  void OnScalar(const Mark& mark, const std::string&, Anchor, const std::string&) override {
    scalarLine = lineOf(mark);
    ++scalars;
  }
  void OnDocumentEnd() override {}
  void OnNull(const Mark&, Anchor) override {}
  void OnAlias(const Mark&, Anchor) override {}
  void OnSequenceStart(const Mark&, const std::string&, Anchor, Style) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const Mark&, const std::string&, Anchor, Style) override {}
  void OnMapEnd() override {}

  int documentLine = 0;
  int scalarLine = 0;
  int scalars = 0;
};

// yaml-cpp lets an open quote swallow the rest of a text that ends with a line end. So a comment ends it.
std::string_view lastLineFor(std::string_view text) {
  using namespace std::string_view_literals;
  if (text.starts_with("\xff\xfe")) return "\n\0#\0"sv;
  return text.starts_with("\xfe\xff") ? "\0\n\0#"sv : "\n#"sv;
}

}  // namespace

Entry readDocument(std::string text) {
  text += lastLineFor(text);
  Progress progress;
  try {
    // YAML::Load ignores whatever follows the first document, even a line that is only indented too little.
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    parser.HandleNextDocument(progress);
    const int scalars = progress.scalars;
    if (parser.HandleNextDocument(progress) && (progress.scalars > scalars || parser)) {
      throw Mistake(progress.documentLine, "this is no part of what stands above it; check its indentation");
    }
    if (scalars == 0) throw Mistake(0, "the file has no settings");
    const YAML::Node root = YAML::Load(text);
    return {"the file", lineOf(root.Mark()), root};
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR)
      throw Mistake(progress.scalarLine, "a quote is not closed");
    throw Mistake(lineOf(error.mark), "this is not valid YAML: " + detail::printable(error.msg));
  }
}

std::string tellWhatIsUnseen(const std::string& text, int line) {
  std::istringstream lines(text);
  std::string words;
  for (int number = 0; number < line; ++number) std::getline(lines, words);
  if (words.find(kNoBreakSpace) != std::string::npos) return " (the line holds a no-break space)";
  if (words.find('\t') < words.find_first_not_of(" \t")) return " (indent with spaces, not tabs)";
  if (words.find('\r') < words.find_last_not_of('\r'))
    return " (lines must end with LF or CR LF, not CR alone)";
  return "";
}

std::string Entry::text() const {
  if (!value.IsScalar()) refuse("one value");
  return value.Scalar();
}

bool Entry::flag() const {
  bool isOn = false;
  if (!YAML::convert<bool>::decode(value, isOn)) refuse("true or false");
  return isOn;
}

std::vector<Entry> Entry::items() const {
  if (!value.IsSequence()) refuse("a list, with a dash before each item");
  std::vector<Entry> entries;
  for (const YAML::Node& item : value) entries.push_back({key, lineOf(item.Mark()), item});
  return entries;
}

void Entry::readMapping(const Readers& readers) const {
  std::string keys;
  for (const auto& reader : readers) keys.append(keys.empty() ? "" : ", ").append(reader.first);
  if (!value.IsMap()) refuse("lines of the form \"key: value\", with the keys " + keys);

  std::map<std::string, int> lines;
  for (const auto& pair : value) {
    const Entry entry = {pair.first.Scalar(), lineOf(pair.first.Mark()), pair.second};
    const auto reader = std::ranges::find(readers, entry.key, &Readers::value_type::first);
    if (reader == readers.end()) {
      throw Mistake(entry.line,
                    "unknown key " + detail::quoteStart(entry.key) + "; the keys here are " + keys);
    }
    if (const auto [first, isNew] = lines.try_emplace(entry.key, entry.line); !isNew) {
      throw Mistake(entry.line,
                    entry.key + " is given twice, first on line " + std::to_string(first->second));
    }
    reader->second(entry);
  }
}

void Entry::refuse(std::string_view expected) const {
  const std::string found = value.IsScalar()     ? detail::quoteStart(value.Scalar())
                            : value.IsSequence() ? "a list"
                            : value.IsMap()      ? "a mapping"
                                                 : "nothing";
  throw Mistake(line, key + ": expected " + std::string(expected) + ", not " + found);
}

}  // namespace inputbus::config
