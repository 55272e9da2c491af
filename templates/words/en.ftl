### Every sentence and label that relbook publishes, in Fluent: https://projectfluent.org
###
### To reword a message, write it under the same id in your site's templates/words/en.ftl. It can use
### the variables that it has here, and those that the comment above it names.
###
### $product is the product's name and $version a release's. A variable that starts with is_ or has_
### is `yes` or `no`.

## Lists

# $has_commas says that the items hold commas themselves.
list-separator = { $has_commas ->
    [yes] {"; "}
   *[no] {", "}
}
list-and = { $has_commas ->
    [yes] { $others }; and { $last }
   *[no] { $others } and { $last }
}
list-or = { $has_commas ->
    [yes] { $others }; or { $last }
   *[no] { $others } or { $last }
}

## The built-in statuses, categories and columns

status-supported = supported
    .meaning = Fully supported.
status-preview = preview
    .meaning = Available to try, ahead of full support.
status-deprecated = deprecated
    .meaning = Still supported, but due to be dropped.
status-partial = partial
    .meaning = Supported within the limits that its note gives.
status-unsupported = unsupported
    .meaning = Not supported.

category-breaking = Breaking changes
category-added = Added
category-changed = Changed
category-deprecated = Deprecated
category-removed = Removed
category-optimized = Optimized
category-fixed = Resolved issues
category-security = Security
category-known-issues = Known issues
category-upcoming = Upcoming changes

dataset-components = Components
column-component = Component
column-version = Version
column-release = Release
column-status = Status
# The tab for the facts that have no value in the column of the tabs.
tab-other = Other

## Facts and keys within a sentence

fact-with-status = { $fact } ({ $status })
fact-for-system = { $fact } (for { $system })
key-with-setting = { $key } with { $setting }
no-value = none
naming-all-others = all others
# "kernel 6.8". $noun is the column's $heading without its capital.
naming-values = { $noun } { $values }
naming-with = { $keys } with { $values }
# "12 of 40 Radeon and all 9 Ryzen GPUs". $noun is the dataset's $title without its capital.
count-of-keys = { $shares } { $noun }
count-of-facts = { $count } configurations
count-in-row = { $count } of the { $whole } that this row stands for
share = { $size ->
    [single] 1
    [all] all { $whole }
   *[some] { $part } of { $whole }
}
share-of-group = { $size ->
    [single] 1 { $group }
    [all] all { $whole } { $group }
   *[some] { $part } of { $whole } { $group }
}
share-of-others = { $part } other

## What changed between two releases
##
## $holds says where: `everywhere`, `on` some $subjects such as GPUs, `for` some $facts, or `for-on` both.

support-added = { $holds ->
    [on] { $product } { $version } adds support for { $things } on { $subjects }.
   *[everywhere] { $product } { $version } adds support for { $things }.
}
support-dropped = { $holds ->
    [on] { $product } { $version } drops support for { $things } on { $subjects }.
   *[everywhere] { $product } { $version } drops support for { $things }.
}
components-added = { $product } { $version } adds { $things }.
components-dropped = { $product } { $version } drops { $things }.
component-moved = { $name } has moved: { $product } { $version } lists it under { $title }.
version-replaced = { $holds ->
    [on] { $new } replaces { $old } on { $subjects }.
   *[everywhere] { $new } replaces { $old }.
}
minimum-raised = { $holds ->
    [on] { $is_named ->
       *[yes] The minimum version of { $name } is raised from { $old } to { $new } on { $subjects }.
        [no] The minimum version is raised from { $old } to { $new } on { $subjects }.
    }
   *[everywhere] { $is_named ->
       *[yes] The minimum version of { $name } is raised from { $old } to { $new }.
        [no] The minimum version is raised from { $old } to { $new }.
    }
}
minimum-lowered = { $holds ->
    [on] { $is_named ->
       *[yes] The minimum version of { $name } is lowered from { $old } to { $new } on { $subjects }.
        [no] The minimum version is lowered from { $old } to { $new } on { $subjects }.
    }
   *[everywhere] { $is_named ->
       *[yes] The minimum version of { $name } is lowered from { $old } to { $new }.
        [no] The minimum version is lowered from { $old } to { $new }.
    }
}
minimum-narrowed = { $holds ->
    [on] Support for { $old } is narrowed to { $versions } on { $subjects }.
   *[everywhere] Support for { $old } is narrowed to { $versions }.
}
# Follows a sentence about a minimum: "Comet 3 is an exception, and is not supported."
minimum-exception = { $holds ->
    [on] { $fact } is an exception, and is not supported on { $subjects }.
   *[everywhere] { $fact } is an exception, and is not supported.
}
key-renamed = { $old } is renamed to { $new }.
key-respelled = { $old } is now spelled { $new }.
value-changed = { $holds ->
    [for] { $heading } changes from { $old } to { $new } for { $facts }.
    [on] { $heading } changes from { $old } to { $new } on { $subjects }.
    [for-on] { $heading } changes from { $old } to { $new } for { $facts } on { $subjects }.
   *[everywhere] { $heading } changes from { $old } to { $new }.
}
value-gained = { $holds ->
    [for] { $heading } gains { $new } for { $facts }.
    [on] { $heading } gains { $new } on { $subjects }.
    [for-on] { $heading } gains { $new } for { $facts } on { $subjects }.
   *[everywhere] { $heading } gains { $new }.
}
value-lost = { $holds ->
    [for] { $heading } loses { $old } for { $facts }.
    [on] { $heading } loses { $old } on { $subjects }.
    [for-on] { $heading } loses { $old } for { $facts } on { $subjects }.
   *[everywhere] { $heading } loses { $old }.
}
value-gained-and-lost = { $holds ->
    [for] { $heading } gains { $new } and loses { $old } for { $facts }.
    [on] { $heading } gains { $new } and loses { $old } on { $subjects }.
    [for-on] { $heading } gains { $new } and loses { $old } for { $facts } on { $subjects }.
   *[everywhere] { $heading } gains { $new } and loses { $old }.
}
status-changed = { $holds ->
    [for] Status changes from { $old } to { $new } for { $facts }.
    [on] Status changes from { $old } to { $new } on { $subjects }.
    [for-on] Status changes from { $old } to { $new } for { $facts } on { $subjects }.
   *[everywhere] Status changes from { $old } to { $new }.
}
summary-of-support = { $added ->
    [0] none
   *[other] { $added }
} added, { $dropped ->
    [0] none
   *[other] { $dropped }
} dropped, { $changed ->
    [0] { $all } in all
   *[other] { $changed } changed, { $all } in all
}
summary-of-components = { $added ->
    [0] none
   *[other] { $added }
} added, { $updated ->
    [0] none
   *[other] { $updated }
} updated, { $unchanged ->
    [0] none
   *[other] { $unchanged }
} { $dropped ->
    [0] unchanged
   *[other] unchanged, { $dropped } dropped
}

## When something held

stay-listed = { $span ->
    [new] First listed in { $first }.
    [once] Listed only in { $first }.
    [still] First listed in { $first }, and still listed in { $last }.
   *[ended] First listed in { $first }, and last in { $last }.
}
# The same where the releases before $first are not all recorded.
stay-recorded = { $span ->
    [new] First recorded in { $first }.
    [once] Listed only in { $first }.
    [still] First recorded in { $first }, and still listed in { $last }.
   *[ended] First recorded in { $first }, and last in { $last }.
}
stay-in-doubt = { $lacking ->
    [earlier] Not every earlier release is recorded.
    [later] Not every later release is recorded.
   *[other] Not every other release is recorded.
}
stay-with-status = With this status: { $stay }
stay-of-some = { $some ->
    [ended] For some, it ended sooner.
    [began] For some, it began in { $versions }.
   *[either] For some, it began later or ended sooner.
}
# Starts a detail in a grid's cell. $label is a value, such as "24.04, preview".
grid-detail-of = { $label }:
only-on = Only on { $subjects }.
grid-last-listed = Last listed in { $version }.
grid-dropped = { $key } is no longer supported. Its last release is { $product } { $version }.
issue-story = { $event ->
   *[found] Found in { $versions }
    [fixed] Fixed in { $versions }
    [found-again] Found again in { $versions }
    [fixed-again] Fixed again in { $versions }
    [open] Open in { $versions }
}
releases-from-to = { $first } to { $last }

## The end of a line of releases. $when is a day, a month or another line, as $kind says.

line-ends = { $kind ->
   *[day] The end of life of { $line } is { $when }.
    [with] The end of life of { $line } is the day on which { $when } is released.
    [expected-in] The end of life of { $line } is expected in { $when }.
    [expected-on] The end of life of { $line } is expected on { $when }.
}
# The same for a table's cell.
line-end = { $kind ->
   *[day] { $when }
    [with] the day on which { $when } is released
    [expected-in] expected in { $when }
    [expected-on] expected on { $when }
}

## Whether a reader's $system is supported. $status is the label of a site's own status.

verdict = { $standing ->
   *[supported] { $system } is supported in { $product } { $version }.
    [still-supported] { $system } is still supported in { $product } { $version }.
    [preview] { $system } is in preview in { $product } { $version }.
    [deprecated] { $system } is deprecated in { $product } { $version }.
    [partial] { $system } is partly supported in { $product } { $version }.
    [supported-as] { $system } is supported ({ $status }) in { $product } { $version }.
    [unsupported] { $system } is not supported in { $product } { $version }.
    [unsupported-as] { $system } is not supported ({ $status }) in { $product } { $version }.
    [dropped] { $system } is no longer supported in { $product } { $version }.
    [not-listed] { $system } is not listed in { $product } { $version }. That does not mean that it is unsupported.
    [not-recorded] { $system } is not recorded in { $product } { $version }. That does not mean that it is unsupported.
}
# Follows a verdict on a device with an operating system, for the part that is better off.
verdict-of-part = { $standing ->
   *[supported] { $system } itself is supported.
    [preview] { $system } itself is in preview.
    [deprecated] { $system } itself is deprecated.
    [partial] { $system } itself is partly supported.
    [supported-as] { $system } itself is supported ({ $status }).
}
verdict-other-name = { $product } { $version } calls it { $name }.
newest-release = { $is_certain ->
   *[yes] The newest release that supports { $system } is { $product } { $version }.
    [no] The newest release that is recorded to support { $system } is { $product } { $version }.
}
no-newest-release = { $is_certain ->
   *[yes] No regular release supports { $system }.
    [no] No regular release is recorded to support { $system }.
}

## What `relbook supports` lists below its verdict. $title is a dataset's.

supports-listed = { $title }: { $facts }.
supports-nothing = { $title }: nothing is listed.
supports-not-recorded = { $title }: not recorded.
supports-issues = { $count ->
    [0] No open issue concerns it.
    [one] One open issue concerns it:
   *[other] { $count } open issues concern it:
}
supports-issues-not-recorded = Its known issues are not all recorded.

## The steps that open the upgrade guide. $title is a dataset's, and $version the release to go to.

steps-lead = { $is_upgrade ->
   *[yes] Before you upgrade:
    [no] Before you go back:
}
steps-none = Nothing has to change first. Checked: { $titles }.
step-move = { $has_instead ->
   *[yes] { $title }: Move from { $setting } first. { $version } lists { $instead }.
    [no] { $title }: { $version } lists nothing in place of { $setting }.
}
step-replace = { $is_certain ->
    [yes] { $title }: { $version } drops { $dropped }. Change first: it lists { $instead }.
   *[no] { $count ->
        [one] { $title }: { $version } drops { $dropped }. If you use that, change first: it lists { $instead }.
       *[other] { $title }: { $version } drops { $dropped }. If you use one of them, change first: it lists { $instead }.
    }
}
# $count is the number of facts that are dropped.
step-drop = { $title }: { $version } drops { $dropped }, and lists nothing in its place.
step-change = { $is_certain ->
    [yes] { $title }: { $heading } changes from { $old } to { $new }.
   *[no] { $title }: If you use { $facts }, { $heading } changes from { $old } to { $new }.
}
step-needs = { $title }: { $version } lists { $facts }. Check yours against that.
step-none-listed = { $title }: { $version } records none for { $system }.
step-component = { $name } is not part of { $product } { $version }.
step-breaking = { $count ->
    [one] One breaking change concerns you.
   *[other] { $count } breaking changes concern you.
}
step-not-checked = Not recorded for both releases, and so not compared: { $titles }.
step-breaking-not-checked = Not every breaking change on the way is recorded.

# In llms.txt, the heading above the pages that the navigation has.
llms-pages = Pages
