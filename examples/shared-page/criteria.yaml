task: team-page
timezone: Asia/Shanghai
document:
  within: "{{week_year}}-W{{week}}" # only this week's section is judged, and the rest must be untouched
  draft: section.md
  sections: [Progress, Risks]
  forbids: TODO
