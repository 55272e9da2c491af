## The frame of a page

layout-skip = Skip to content
layout-skip-to-contents = Skip to “On this page”
layout-contents = On this page
layout-previous = Previous
layout-next = Next
layout-edit = Edit this page
layout-feed = Release feed
layout-credit = Made with relbook
# Screen readers say these, for a button that shows only an icon or for a group of links.
layout-menu = Menu
layout-dark = Dark colours
layout-site = Site
layout-breadcrumbs = Breadcrumbs
layout-pager = Previous and next
# Badges beside a release.
badge-older = older
badge-preview = preview
# Beside a release in the picker. $end is the message line-end.
picker-newer-patch = newer patch: { $version }
picker-end = end of life: { $end }
# The line under the title of a release's page.
release-line-no-date = Date not recorded
release-line-draft = Not yet released
release-line-reading-time = { $minutes } min read
release-line-systems = Applies to { $systems }
not-found-title = Page not found
not-found-text = The address may be mistyped, or the page may have moved.
not-found-latest = Latest release: { $version }
redirect-title = Redirecting
redirect-text = This page has moved to { $link }.

## What scripts add to any page. Every page loads the messages whose ids start with script-.

script-copy = Copy
script-copied = Copied
script-close = Close
# The mark on a timeline, and where a line of releases stands today.
script-today = Today
script-stage = { $stage ->
   *[maintained] maintained now
    [fixes] only fixes now
    [ended] ended
}
script-search = Search
script-search-hint = Type a word, a version or part of an identifier.
script-search-failed = Search could not be loaded.
script-search-no-index = The search index could not be loaded.
script-search-results = Results
script-search-more = Show more
script-no-match = Nothing matches “{ $typed }”.
# $has_more says that these are only the first results.
script-search-count = { $has_more ->
    [yes] The first { script-search-number }
   *[no] { script-search-number }
}
# The same where a slip was corrected, and $terms were looked for in its place.
script-search-corrected = { $has_more ->
    [yes] The first { script-search-number } for “{ $terms }”
   *[no] { script-search-number } for “{ $terms }”
}
script-search-number = { $count ->
    [one] { $count } result
   *[other] { $count } results
}

## The fields of the matrix and the upgrade guide

field-from = From
field-to = To
field-swap = Swap
field-system = Your system
field-hint = Type part of a name
field-any = Any
# Any version of one $kind of system.
field-any-of-kind = { $kind } (any)
field-components = Components that you use: { $names }
field-all-components = all

## What the matrix and the upgrade guide share

answer-failed = This could not be loaded. Reload the page to try again.
answer-no-release = There is no release { $name }.
answer-unknown = No release lists “{ $name }”. The answer is not narrowed to it.
fold-loading = Loading…
fold-open-all = Unfold everything
# Is printed in place of what is still folded.
fold-not-loaded = More is not loaded. Choose “Unfold everything” before you print.
# The title of the fold that holds what is not about the reader's system.
fold-others = { $count ->
    [one] { $what ->
       *[changes] 1 change that does not concern your system
        [breaking] 1 breaking change that does not concern your system
        [versions] 1 version change that does not concern your system
        [components] 1 component that does not concern your system
        [issues] 1 issue that does not concern your system
    }
   *[other] { $what ->
       *[changes] { $count } changes that do not concern your system
        [breaking] { $count } breaking changes that do not concern your system
        [versions] { $count } version changes that do not concern your system
        [components] { $count } components that do not concern your system
        [issues] { $count } issues that do not concern your system
    }
}

## The matrix. $key is the reader's choice, such as a GPU, and $title its dataset's.

matrix-instead = { $product } { $version } is shown instead.
# Follows the first and the last release that support a system.
matrix-interrupted = Some releases in between do not list it.
matrix-not-supported = Not supported: { $product } { $version } lists nothing here for { $key }.
matrix-not-listed = Not listed: { $product } { $version } says nothing here of { $key }.
matrix-issues = Open issues
matrix-no-issue = No open issue names { $key }.
matrix-general-issues = Issues that name no { $title } ({ $count })

## The upgrade guide, which goes from the release $earlier to the release $version

guide-choose = Choose two different releases.
guide-title = From { $product } { $earlier } to { $version }.
# $others are the releases on the branch that the reader leaves.
guide-route = { $kind ->
   *[upgrade] This upgrade spans { guide-releases }.
    [back] This goes back by { guide-releases }.
    [branch] This spans { guide-releases }. { $earlier } is on another branch, so { $version } may lack changes of { $others }.
}
guide-releases = { $count ->
    [one] { $count } release
   *[other] { $count } releases
}
# The headings that `relbook diff` does not have.
guide-support = Support
guide-components = Component versions
guide-entries = Changes by component
guide-open-issues = Issues open in { $version }
# Under a heading that has nothing to list.
guide-none = None.
guide-none-recorded = None is recorded.
guide-no-changes = No changes.
guide-no-changes-for-you = No changes for your system.
# Cells of the table of components. $title is the dataset that one has moved to.
guide-dropped = dropped
guide-moved = moved to { $title }
# A long guide loads a component's entries a few releases at a time.
guide-earlier = Show earlier changes ({ guide-releases } left)
guide-repeats = These releases only repeat entries that are listed above, or that both ends have.
