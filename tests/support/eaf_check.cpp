#include "tests/support/eaf_check.h"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/parsers/XercesDOMParser.hpp>
#include <xercesc/sax/HandlerBase.hpp>

#include "core/base/files.h"
#include "core/base/paths.h"
#include "formats/xml/xerces.h"
#include "formats/xml/xml.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

bool is_whole_number(const std::string& text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

class Inspection {
 public:
  explicit Inspection(const fs::path& file)
      : file_(file), eaf_(xml::Document::load(file)), root_(eaf_.root()) {
    for (const xml::Element& slot : root_.child("TIME_ORDER")->children()) {
      require(is_whole_number(slot.attribute("TIME_VALUE")), "a time is not whole milliseconds");
      require(
          slots_.emplace(slot.attribute("TIME_SLOT_ID"), std::stoll(slot.attribute("TIME_VALUE")))
              .second,
          "a slot's id is used twice");
    }
    for (const xml::Element& tier : root_.children("TIER")) check_tier(tier);
    for (const xml::Element& entry : root_.child("HEADER")->children()) {
      if (entry.name() == "MEDIA_DESCRIPTOR") check_link(entry, "MEDIA_URL");
      if (entry.name() == "LINKED_FILE_DESCRIPTOR") check_curves(check_link(entry, "LINK_URL"));
      if (entry.attribute("NAME") == "lastUsedAnnotationId") {
        require(std::stoul(entry.text()) >= annotation_ids_.size(),
                "lastUsedAnnotationId is too low");
      }
    }
    for (const xml::Document preferences =
             xml::Document::load(fs::path(file).replace_extension(".pfsx"));
         const xml::Element& panel : preferences.root().children("prefList")) {
      if (panel.attribute("key") == "MultiTierViewer.TierOrder") continue;
      require(curves_.contains(panel.child("String")->text()),
              "a panel shows a curve that is not linked");
    }
  }

  std::vector<std::string> faults;

 private:
  void require(bool holds, const std::string& fault) {
    if (!holds) faults.push_back(fault);
  }

  [[nodiscard]] xml::Element declared(const char* name, const char* key,
                                      const std::string& id) const {
    for (const xml::Element& element : root_.children(name)) {
      if (element.attribute(key) == id) return element;
    }
    throw std::runtime_error(std::string(name) + " " + id + " is not declared");
  }

  std::map<std::string, std::string> vocabulary_of(const xml::Element& tier) {
    const xml::Element type =
        declared("LINGUISTIC_TYPE", "LINGUISTIC_TYPE_ID", tier.attribute("LINGUISTIC_TYPE_REF"));
    const xml::Element vocabulary =
        declared("CONTROLLED_VOCABULARY", "CV_ID", type.attribute("CONTROLLED_VOCABULARY_REF"));
    const std::string language = vocabulary.child("DESCRIPTION").value().attribute("LANG_REF");
    require(!declared("LANGUAGE", "LANG_ID", language).attribute("LANG_DEF").empty(),
            "a language has no definition");
    std::map<std::string, std::string> entries;
    for (const xml::Element& entry : vocabulary.children("CV_ENTRY_ML")) {
      require(entry.child("CVE_VALUE")->attribute("LANG_REF") == language,
              "an entry's language has no description");
      entries[entry.attribute("CVE_ID")] = entry.child("CVE_VALUE")->text();
    }
    return entries;
  }

  void check_tier(const xml::Element& tier) {
    const std::string name = tier.attribute("TIER_ID");
    require(tier_names_.insert(name).second, name + " is there twice");
    auto entries = vocabulary_of(tier);
    long long free_from = 0;
    for (const xml::Element& wrapper : tier.children()) {
      const xml::Element annotation = wrapper.children().at(0);
      const long long start = slots_.at(annotation.attribute("TIME_SLOT_REF1"));
      const long long end = slots_.at(annotation.attribute("TIME_SLOT_REF2"));
      require(start >= free_from && end > start,
              name + " has an annotation that overlaps, is empty or is reversed");
      require(annotation_ids_.insert(annotation.attribute("ANNOTATION_ID")).second,
              "an annotation's id is used twice");
      require(
          entries[annotation.attribute("CVE_REF")] == annotation.child("ANNOTATION_VALUE")->text(),
          name + " has a value that is not its vocabulary entry");
      free_from = end;
    }
  }

  fs::path check_link(const xml::Element& descriptor, const std::string& key) {
    const std::string url = descriptor.attribute(key);
    const std::string relative = descriptor.attribute("RELATIVE_" + key);
    fs::path target = file_.parent_path() / utf8_path(relative);
    require(relative.starts_with("./") || relative.starts_with("../"),
            relative + " does not start with a dot");
    require(url.starts_with("file:///") && url.ends_with(utf8(fs::canonical(target))),
            url + " is not the raw path");
    return target;
  }

  void check_curves(const fs::path& file) {
    const std::string text = read_file(file);
    require(std::ranges::count(text, '\n') >= 10, "a linked file has fewer than 10 lines");
    require(text.starts_with("<?xml") && text.find("\n<TIMESERIES ") == text.find('\n'),
            "the curves do not start as ELAN wants");
    const xml::Document curves = xml::Document::load(file);
    size_t columns = 0;
    for (std::istringstream names(curves.root().attribute("columns")); names; ++columns) {
      if (std::string name; names >> name)
        require(curves_.insert(name).second, name + " is there twice");
    }
    long long last = -1;
    for (const xml::Element& row : curves.root().children()) {
      require(is_whole_number(row.attribute("t")) && std::stoll(row.attribute("t")) > last,
              "the curves' times do not ascend");
      require(row.children().size() == columns - 1, "a row of the curves is not whole");
      last = std::stoll(row.attribute("t"));
    }
  }

  fs::path file_;
  xml::Document eaf_;
  xml::Element root_;
  std::map<std::string, long long> slots_;
  std::set<std::string> tier_names_;
  std::set<std::string> annotation_ids_;
  std::set<std::string> curves_;
};

struct Collector : xercesc::HandlerBase {
  std::vector<std::string> faults;
  void error(const xercesc::SAXParseException& fault) override {
    faults.push_back(xml::from_xerces(fault.getMessage()));
  }
  void fatalError(const xercesc::SAXParseException& fault) override { error(fault); }
};

}  // namespace

std::vector<std::string> elan_faults(const fs::path& eaf) { return Inspection(eaf).faults; }

std::vector<std::string> schema_faults(const fs::path& file, const fs::path& schema) {
  const xml::Document starts_xerces("unused");
  const auto source = [](const std::string& text) {
    return xercesc::MemBufInputSource(reinterpret_cast<const XMLByte*>(text.data()), text.size(),
                                      "input");
  };
  Collector collector;
  xercesc::XercesDOMParser parser;
  parser.setErrorHandler(&collector);
  parser.setDoNamespaces(true);
  parser.setDoSchema(true);
  parser.setValidationScheme(xercesc::XercesDOMParser::Val_Always);
  parser.setLoadSchema(false);
  parser.setDisableDefaultEntityResolution(true);
  parser.useCachedGrammarInParse(true);
  parser.loadGrammar(source(read_file(schema)), xercesc::Grammar::SchemaGrammarType, true);
  parser.parse(source(read_file(file)));
  return collector.faults;
}

}  // namespace facetier
