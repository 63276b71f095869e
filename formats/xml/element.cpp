#include <algorithm>
#include <xercesc/util/TransService.hpp>
#include <xercesc/util/XMLChar.hpp>

#include "core/base/text.h"
#include "formats/xml/xerces.h"
#include "formats/xml/xml.h"

namespace facetier::xml {
namespace {

using xercesc::DOMElement;
using xercesc::DOMNode;

DOMElement& dom(void* node) { return *static_cast<DOMElement*>(node); }

bool is_ascii(auto text) {
  return std::ranges::all_of(text, [](auto c) { return static_cast<unsigned>(c) < 128; });
}

bool is_white_space(const DOMNode* node) {
  return node != nullptr && node->getNodeType() == DOMNode::TEXT_NODE &&
         std::u16string_view(node->getNodeValue()).find_first_not_of(u" \t\r\n") ==
             std::u16string_view::npos;
}

DOMNode* line_break(const DOMElement& element, size_t extra_depth) {
  size_t depth = extra_depth;
  for (const DOMNode* up = element.getParentNode(); up->getParentNode() != nullptr;
       up = up->getParentNode())
    ++depth;
  return element.getOwnerDocument()->createTextNode(
      (u'\n' + std::u16string(4 * depth, u' ')).c_str());
}

/// Before `next`, or last if that is null.
DOMElement* add_child(DOMElement& parent, DOMNode* next, std::string_view name,
                      Attributes attributes) {
  if (next == nullptr && !is_white_space(parent.getLastChild()))
    parent.appendChild(line_break(parent, 0));
  DOMNode* before = next != nullptr ? next->getPreviousSibling() : parent.getLastChild();
  if (!is_white_space(before)) before = next;

  DOMElement* child = parent.getOwnerDocument()->createElement(to_xerces(name).c_str());
  for (const auto& [key, value] : attributes)
    child->setAttribute(to_xerces(key).c_str(), to_xerces(value).c_str());
  parent.insertBefore(line_break(parent, 1), before);
  parent.insertBefore(child, before);
  return child;
}

}  // namespace

std::u16string to_xerces(std::string_view text) {
  std::u16string wide(text.begin(), text.end());
  if (!is_ascii(text)) {
    const std::string valid = valid_utf8(text);
    wide = xercesc::TranscodeFromStr(reinterpret_cast<const XMLByte*>(valid.data()), valid.size(),
                                     "UTF-8")
               .str();
  }
  std::ranges::replace_if(
      wide,
      [](char16_t c) { return (c < u' ' && !xercesc::XMLChar1_0::isWhitespace(c)) || c >= 0xFFFE; },
      u'\uFFFD');
  return wide;
}

std::string from_xerces(const XMLCh* text) {
  const std::u16string_view wide = text != nullptr ? text : u"";
  if (is_ascii(wide)) return {wide.begin(), wide.end()};
  return reinterpret_cast<const char*>(xercesc::TranscodeToStr(text, "UTF-8").str());
}

std::string Element::name() const { return from_xerces(dom(node_).getTagName()); }

std::string Element::attribute(std::string_view name) const {
  return from_xerces(dom(node_).getAttribute(to_xerces(name).c_str()));
}

std::string Element::text() const { return from_xerces(dom(node_).getTextContent()); }

std::vector<Element> Element::children(std::string_view name) const {
  const std::u16string wanted = to_xerces(name);
  std::vector<Element> found;
  for (auto* child = dom(node_).getFirstElementChild(); child != nullptr;
       child = child->getNextElementSibling()) {
    if (wanted.empty() || wanted == child->getTagName()) found.push_back(Element(child));
  }
  return found;
}

std::optional<Element> Element::child(std::string_view name) const {
  const std::vector<Element> found = children(name);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<Element> Element::find(std::string_view name, std::string_view key,
                                     std::string_view value) const {
  for (const Element& element : children(name)) {
    if (element.attribute(key) == value) return element;
  }
  return std::nullopt;
}

void Element::set_attribute(std::string_view name, std::string_view value) const {
  dom(node_).setAttribute(to_xerces(name).c_str(), to_xerces(value).c_str());
}

void Element::set_text(std::string_view text) const {
  // An empty text node would be saved in another form than the same element, once read again.
  dom(node_).setTextContent(text.empty() ? nullptr : to_xerces(text).c_str());
}

Element Element::append(std::string_view name, Attributes attributes) const {
  return Element(add_child(dom(node_), nullptr, name, attributes));
}

Element Element::insert(std::string_view name, const std::vector<std::string_view>& earlier,
                        Attributes attributes) const {
  DOMElement* last = dom(node_).getLastElementChild();
  while (last != nullptr && std::ranges::count(earlier, Element(last).name()) == 0)
    last = last->getPreviousElementSibling();
  DOMElement* next =
      last != nullptr ? last->getNextElementSibling() : dom(node_).getFirstElementChild();
  return Element(add_child(dom(node_), next, name, attributes));
}

Element Element::insert_before(std::string_view name, Attributes attributes) const {
  return Element(add_child(*static_cast<DOMElement*>(dom(node_).getParentNode()), &dom(node_), name,
                           attributes));
}

void Element::remove() const {
  DOMNode* parent = dom(node_).getParentNode();
  if (DOMNode* indent = dom(node_).getPreviousSibling(); is_white_space(indent))
    parent->removeChild(indent);
  parent->removeChild(&dom(node_));
}

}  // namespace facetier::xml
