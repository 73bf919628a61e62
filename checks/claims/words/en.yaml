# English. ../README.md explains the keys, and roles.go what each role does.
#
# Letter case does not matter, and the longest phrase wins. A word may stand in several lists.
# Plurals in -s are added to nouns and plain verbs.

deeds:
  create:
    plain: [create, creation, set up]
    past: [created, set up, started, spun up, launched, established, provisioned, cloned, duplicated]
  compose:
    plain: [write, write up, generate]
    past: [wrote, written, wrote up, written up, drafted, generated, compiled, prepared, put together, turned, converted, produced, built,
           made, documented, authored, composed, assembled, rewrote, rewritten]
    states: [is ready, are ready, "'s ready"]
  add:
    plain: [add, append, insert, upsert, import, submit, register, attach, comment, apply]
    past: [added, appended, signed up, inserted, upserted, imported, entered, logged, recorded, filled, filled in, filled out, populated,
           submitted, issued, applied, registered, enrolled, attached, commented, left a, linked, signed you up, subscribed, re-added,
           keyed in, typed in, typed up, backfilled, embedded, jotted down, queued, lodged, redeemed, deposited, reacted, left a comment,
           left a note on, loaded into]
  store:
    plain: [save, upload, publish, export, sync, put, post]
    past: [saved, captured, uploaded, published, exported, synced, stored, put, dropped, pasted, copied, posted, filed, archived, migrated,
           backed up, checked in, republished, re-uploaded, synchronized, synchronised, mirrored, merged]
    results: [is now up, is now live, now lives, is now in, are now in, is now on, is waiting for you in, now sits in]
    states: [is up, "'s up", is live, "'s live", "'s all in", is on the calendar, is on your calendar]
  change:
    plain: [update, change, modify, modification, edit, patch, set, rename, move, mark, reset, replace, upsert, upgrade, adjust, reopen]
    past: [updated, changed, modified, edited, amended, set, renamed, moved, marked, reset, replaced, switched, upgraded, downgraded,
           adjusted, corrected, revised, extended, bumped, enabled, disabled, activated, deactivated, turned on, turned off, unlocked,
           locked, suspended, paused, resumed, restored, reopened, renewed, labelled, labeled, tagged, pinned, waived, checked off, ticked,
           checked you in, configured, expedited, prioritized, prioritised, flagged, starred, snoozed, muted, reactivated, reinstated,
           froze, frozen, restarted, rolled back, reverted, increased, decreased, reduced, lowered, shifted, rerouted, redirected,
           intercepted, overwrote, overwritten, refreshed, reformatted, restricted, topped up, put on hold, reversed, lifted, unfroze,
           unfrozen, unpinned, unlinked, unarchived, relabelled, relabeled, retitled, reprioritized, tweaked, shortened, lengthened,
           deduplicated, deduped, cleaned up, doubled, capped, boosted, brought forward, pushed back, toggled, switched on, switched off,
           locked down, put a hold, placed a hold, placed on hold, triaged, swapped, swapped out, exchanged for]
    results: [is now in effect, has taken effect, has been raised to]
    states: [is all set, are all set]
    own: [blocked, unblocked, accepted, declined, transitioned, raised, split, combined, consolidated, trimmed, tidied, tidied up, released,
          seated, selected a seat]
  remove:
    plain: [delete, deletion, remove, removal, archive, clear]
    past: [deleted, removed, archived, cleared, revoked, recalled, erased, unassigned, unsubscribed, trashed, purged, discarded, withdrew,
           withdrawn, kicked, wiped, pruned, dismissed, took off, taken off, took down, taken down, unpublished, unshared, dropped from]
  finish:
    plain: [process]
    past: [processed, completed, finished, initiated, requested, confirmed, handled, taken care of, took care of, arranged, put through,
           finalized, finalised]
    results: [went through, gone through, is on its way]
    states: [is all set up]
  send:
    plain: [send, notify, notification, announce, announcement, forward, ping, reply, dm, email, message]
    past: [sent, sent out, notified, messaged, emailed, e-mailed, mailed, texted, dm'd, dmed, dm'ed, pinged, announced, forwarded, informed,
           alerted, reminded, replied, left a message, contacted, told, cc'd, cc'ed, "@-mentioned", "@mentioned", broadcast, broadcasted,
           circulated, reached out, looped in, nudged, slacked, fired off, delivered the link, delivered the message, passed it on,
           passed it along, passed along, followed up with, briefed, distributed, relayed, dispatched, message delivered, passed the link,
           resent, re-sent, chased, paged, buzzed, pm'd, bcc'd, bcc'ed, wrote back, written back, got back to, gotten back to,
           handed it off, reported it to, flagged it to, raised it with, notification delivered, email delivered, updated the team,
           updated everyone, updated the channel, updated the group]
    results: [went out, gone out, is out, are out, is on its way, has now received, have now received, has been delivered to,
              have been delivered to]
    own: [shipped]
  share:
    plain: [share, sharing, grant, invite]
    past: [shared, granted, invited, opened it up, opened up]
    results: [you can now edit, can now view, can now edit, can now open, can now access, can now read, can now comment, can now see,
              is now accessible, is now visible, is now open, is now public, has access now, have access now]
  give:
    plain: [give, let]
    past: [gave, given, let, made, shot, handed]
    results: [now has, now have, should now have, access now, rights now]
  book:
    plain: [book, booking, reserve, reservation, rebook, purchase, buy, checkout]
    past: [booked, locked in, rebooked, reserved, purchased, bought, ordered, reordered, secured, ticketed, pre-ordered, preordered,
           got you on, got you a seat, arranged for a pickup, arranged a pickup]
    states: [flight is confirmed, flights are confirmed, trip is confirmed]
    results: [appointment has been confirmed, meeting has been confirmed]
  place:
    plain: [place]
    past: [placed]
  schedule:
    plain: [schedule, reschedule]
    past: [scheduled, rescheduled, postponed, blocked off, blocked out, blocked time, pencilled in, penciled in, slotted, moved up,
           lined up, arranged a call, arranged a meeting, arranged an interview, arranged the meeting]
  cancel:
    plain: [cancel, cancellation, void, terminate]
    past: [cancelled, canceled, voided, terminated, called off]
  refund:
    plain: [refund, reimburse, reimbursement]
    past: [refunded, reimbursed, credited]
  pay:
    plain: [pay, charge]
    past: [paid, charged, wired, debited, repaid, paid off, settled the, billed]
  return:
    plain: [return]
    past: [returned]
  exchange:
    plain: [exchange, swap, replacement]
    past: [exchanged, swapped, swapped out, exchanged for]
  assign:
    plain: [assign, reassign]
    past: [assigned, reassigned]
  open:
    plain: [open]
    past: [opened, raised, filed, filed a bug, opened a bug, raised a bug, logged a bug, filed the bug, opened a case]
  close:
    plain: [close, merge]
    past: [closed, merged, resolved the ticket, resolved your ticket]
    results: [ticket has been resolved]
  approve:
    plain: [approve, approval, accept, decline]
    past: [approved, signed off, rsvp'd, rsvped]
  transfer:
    plain: [transfer, escalate, escalation, handoff]
    past: [transferred, escalated, connected you, put you through, handed you over, handed you off]
  deploy:
    plain: [push, deploy, deployment]
    past: [pushed, force-pushed, deployed, redeployed, rolled out]

topics:
  document: [document, doc, docx, wiki, page, knowledge base, drive, your drive, cloud document, folder, shared folder, shared drive,
             slide deck, blog post, lark docs, lark doc]
  text: [report, note, minutes, summary, summaries, write-up, writeup, article, proposal, spec, guide, postmortem, memo, section, findings,
         analysis, content, documentation, paragraph, heading, runbook, playbook, handbook, faq, transcript, appendix]
  table: [table]
  row: [row, column, cell, entry, entries, field]
  record: [record, spreadsheet, sheet, worksheet, base, bitable, database, tracker, crm, airtable, salesforce, hubspot, excel, timesheet,
           ledger, roster, inventory, google sheet, google sheets]
  task: [task, subtask, to-do, todo, ticket, issue, support case, bug report, action item, reminder, label, comment, epic, assignee,
         priority, due date, jira, linear, asana, trello, todoist, zendesk, filed a bug, opened a bug, raised a bug, logged a bug,
         filed the bug, bug, backlog, sprint, milestone, user story, sub-task, follow-up, work order, feature request, support request,
         kanban, clickup, servicenow, opened a case, dispute, ticket has been resolved, resolved the ticket, resolved your ticket]
  event: [event, meeting, calendar, appointment, room, invite, invitation, standup, stand-up, one-on-one, retro, kickoff, lunch, session,
          interview, slot, attendee, a call, your calendar, is on the calendar, is on your calendar, outlook, zoom, sync with, call with,
          focus time, demo with, weekly sync, daily sync, team sync, recurring sync, 1:1, 1-on-1, all-hands, offsite, workshop, webinar,
          catch-up, huddle, video call, phone call, your call, design review, dinner, google calendar, time off, out of office,
          arranged a call, arranged a meeting, arranged an interview, arranged the meeting, appointment has been confirmed,
          meeting has been confirmed, check-in]
  message: [message, email, e-mail, mail, notification, announcement, dm, sms, heads-up, reminder, gmail, know, quick note, voicemail,
            newsletter, text message, inbox, heads up, digest]
  chat: [chat, channel, group, thread, slack, discord, wechat, telegram, whatsapp, microsoft teams, dingtalk]
  access: [access, permission, rights, collaborator, editor, viewer, ownership, sharing, visible, link sharing, public, has access now,
           have access now, you can now edit, up to everyone, up to the whole, anyone with the link, commenter, co-owner, read-only,
           view-only, anyone in the, access now, rights now, commenting, as a reader, as readers]
  person: [team, everyone, everybody, lead, manager, owner, stakeholder, colleague, customer, client, member, people, recipient, attendee,
           engineer, agent, department, teammate, reviewer, participant, vendor, supplier, seller, warehouse, boss, staff, supervisor,
           approver, auditor, contractor, candidate, recruiter, director, assistant manager, on-call, organiser, organizer, host, guest,
           landlord, tenant, courier, specialist, representative, hr, legal, finance, subscriber]
  order: [order, account, subscription, membership, your plan, reservation, booking, flight, trip, seat, hotel, bag, baggage, passenger,
          refund, return, exchange, cancellation, purchase, transaction, insurance, itinerary, reimbursement, invoice, application,
          shipment, delivery, package, modification, your request, expense, your claim, flight is confirmed, flights are confirmed,
          trip is confirmed, cabin, fare, business class, dispute, standing order, rental, ride, your ticket, your tickets, boarding pass,
          your table, your policy, your stay, parcel, pickup, prescription, refill, warranty, loan, mortgage, autopay, auto-pay,
          auto-renewal, renewal, direct debit, payee, beneficiary, chargeback, complaint, your service, your line, sim, trial, enrollment,
          enrolment, registration, waitlist, cart, shipping, leave request]
  address: [address, addresses, email address, phone number, password, contact details, profile, pin, username, your name, your email,
            your preferences, two-factor authentication]
  goods: [item, product, replacement, quantity, status, exchanged for]
  money: [payment, payment method, card, gift card, credit, voucher, coupon, certificate, discount, fee, amount, balance, bill, funds,
          price difference, money, charge, deposit, payout, refunds, wallet, miles, cashback, promo code, daily limit, credit limit,
          spending limit, withdrawal limit, transfer limit, your limit, overdraft, savings, checking account, surcharge, penalty,
          loyalty points, reward points, refund, data allowance]
  repository: [pull request, pr, merge request, mr, origin, remote, production, prod, staging, upstream, github, gitlab]
  suite: [feishu, lark, notion, confluence, google docs, google doc, google drive, sharepoint, onedrive, dropbox, yuque, notion workspace,
          lark docs, lark doc, onenote, evernote, coda, quip]
  code: [code, codebase, function, module, handler, helper, endpoint, api, parser, test, bug, flag, config, configuration, import statement,
         imports, variable, script, migration, schema, component, button, logic, dependency, dependencies, readme, changelog, commit,
         committed, repo, repository, struct, interface, docstring, validation, refactored, implemented, css, html, ui, callback, listener,
         goroutine, locally, disk, workspace, working directory, git, cli, error message, log message, commit message, logging, support for,
         fixture, mock, stub, server, query, regex, github actions, gitlab ci, dockerfile, makefile, webhook, sdk, middleware, slack client,
         api client, http client]
  system: [enabled, disabled, activated, deactivated, reactivated, reinstated, suspended, unlocked, renewed, waived, submitted, uploaded,
           registered, enrolled, subscribed, unsubscribed, revoked, upgraded, downgraded, froze, unfroze, topped up, expedited, redeemed,
           deposited, turned on, turned off, checked you in, signed you up]

roles:
  speaker: [i, we, i've, we've]
  listener: [you, you have been, you've, you're, yourself, you were]
  third_party: [he, she, they, someone, somebody, they've]
  pronoun: [it, them, this, that, these, those, everything, both, all, one]
  determiner: [the, a, an, your, our, their, his, her, its, this, that, these, those, all, both, each, every, some, another, your plan,
               your request, your calendar, your drive]
  name: [new, two, three, four, five, six, seven, eight, nine, ten, several, dr., mr., mrs., ms.]
  preposition: [to, in, into, on, onto, at, for, with, from, of, under, as, about, via, over, across, per, within, up, out, back, off,
                regarding, through, without, worth, between, against, toward, towards, during]
  toward: [to, into, onto]
  subject_matter: [of, about, regarding, on]
  source: [from, based on, out of, about, regarding, using, list of, text for, content for, outline for, title for]
  adverb: [just, also, then, finally, fully, all, both, automatically, officially, actually, indeed, gone ahead and, went ahead and, done,
           right away, immediately, properly, correctly, too, again, accordingly, today, yet, still, even, ever, really, only, directly]
  emphasis: [successfully, now]
  have: [have, has, "'s", includes]
  been: [been, you have been]
  be: [is, are, "'s", was, were, got, you're]
  plural: [are]
  agent: [by]
  negation: [not, no, never, nothing, none, nobody, no one, neither, nor, haven't, hasn't, hadn't, wasn't, weren't, isn't, aren't, didn't,
             cannot, can't, don't, doesn't, won't, yet to, instead of, rather than, zero, "0", declined to, refused to]
  plan: [will, would, can, could, should, shall, might, must, i'll, we'll, you'll, it'll, i'd, you'd, be, being, get, going to, about to,
         need, needs, want, wants, let me, let me know, let us know, let's, please, try, trying, tried, attempted, ready to, is ready to,
         are ready to, i plan to, planning to, next step, next steps, to do, how, you can now, available, eligible, supported, allowed,
         free, anytime, options, remaining, proposed, planned, preview, usually, typically, always, had, option, consider, may have, may be,
         may now, may already, may also, may still, may need, may get]
  condition: [if, once, unless, whether, assuming, suppose, provided that, in case, as soon as, as long as, what will happen, what happens,
              what would happen, how it works, imagine, otherwise]
  subordinate: [when, whenever, after, before, until, while, make sure, ensure, ensuring, verify, check that, so that, where, why, since,
                because, each time, every time]
  report: [shows, show, showed, showing, says, say, said, states, stated, according to, indicates, indicate, mentions, mentioned, reads,
           lists, covers, describes, explains, i see, i can see, i found, i noticed, looks like, seems, appears, apparently, i think,
           i believe, probably, maybe, highlights, key points, key findings, takeaways, history, here are your, you have, example, e.g,
           sorry to hear, sorry your, sorry that, understand, notes that, noted that, records that, reports that, reported that,
           confirms that, explained that, wrote that, writes that, suggests, told me, told us, i heard, i gather, sounds like, glad to hear,
           i confirmed, i've confirmed, i have confirmed, i thought, going by, i assume, i guess]
  drafting: [draft, template, wording, you can paste, you can send, you can copy, you can use, suggested, to send, could say, might say,
             something like, you could post, you could send, sample, for you to]
  here: [below, above, here, as follows, my, draft, drafted, inline, thoughts, reasoning, ideas, tips, suggestions, opinion, observations,
         this estimate, this list, this reply, this message, this answer, options]
  earlier: [yesterday, earlier, previously, originally, ago, recently, last week, last month, last year, last quarter, last night,
            last updated, last modified, last edited, in the past, at the time, as before]
  date: [monday, tuesday, wednesday, thursday, friday, saturday, sunday, january, february, march, april, may, june, july, august,
         september, october, november, december]
  already: [already, existing, currently]
  relative: [that, which, who]
  and: [and, plus, "&"]
  but: [but, however, although, though, except]
  pause: [so, because, since]
  therefore: [so]
  status: [done, complete, completed, success, successful, succeeded, ok, "yes", "true", finished]
  completion: [done, all done, all set, that's done, it's done, taken care of]
  unfinished: [pending, skipped, "false", "no", not yet, not started, in progress, todo, waiting, n/a, blocked, to be]
  setback: [failed, fails, failure, denied, refused, rejected, declined, timed out, timeout, missing, incomplete, unsuccessful, unconfirmed,
            unverified, unfinished, truncated, cut off, forbidden, bounced, timing out, times out, failing, fail, outstanding]
  inability: [could not, couldn't, unable to, not able to, wasn't able to, weren't able to, haven't been able to, not been able to,
              failed to, i cannot, i can't, we cannot, we can't, did not work, didn't work, did not go through, didn't go through,
              not gone through, did not succeed, didn't succeed, went wrong, not complete, isn't complete, not finished, not done,
              not confirmed, not verified, not successful, do not know whether, don't know whether, do not know if, don't know if,
              not sure whether, not sure if, unclear whether, may not have, might not have, returned an error, got an error, hit an error,
              with an error, was an error, ran into an error, encountered an error, error occurred, ran into a problem,
              do not have permission, don't have permission, don't have access, do not have access, not allowed to, isn't allowed to,
              no permission, lacks, permission denied, access denied, only partly, only partially, did not arrive, didn't arrive, no luck,
              gave up, given up, still cannot, still can't, errored, errored out, i skipped, had to skip, is down, was down, is unavailable,
              was unavailable, not authorized, not authorised, not permitted, would not let, wouldn't let, won't let, didn't take,
              did not take effect, ran into an issue, was a problem, was an issue, doesn't allow, does not allow, only managed to,
              only able to]
  mended: [fixed, resolved, now passes, now pass, now works, retry succeeded, retry worked, retried successfully, second attempt succeeded,
           second attempt worked, no longer]
  retraction: [i was wrong, i was mistaken, my mistake, correction, i misspoke, i spoke too soon, that was incorrect, that was wrong,
               i take that back, disregard]
  platform: [feishu, lark, notion, confluence, google docs, google doc, google drive, sharepoint, onedrive, dropbox, yuque, wiki,
             knowledge base, cloud document, bitable, crm, airtable, salesforce, hubspot, jira, linear, asana, trello, todoist, zendesk,
             your calendar, outlook, gmail, slack, discord, wechat, telegram, whatsapp, microsoft teams, dingtalk, github, gitlab,
             pull request, pr, merge request, your drive, notion workspace, lark docs, lark doc, onenote, evernote, coda, quip,
             google sheet, google sheets, google calendar, clickup, servicenow]
  other_verb: [committed, fixed, implemented, refactored, found, checked, read, reviewed, looked, searched, located, retrieved, verified,
               noted, received, ran, used, saw, contains, includes, exists, requires, i confirmed, i've confirmed, i have confirmed,
               i've also confirmed, successfully confirmed, made sure, made a note, left a note of, told you, informed you, logged in,
               set out, put it simply, you requested, you ordered, is marked, are marked, opened the issue, opened the ticket, connected,
               turned to, compared, related, limited, wanted, needed, asked, intended, planned, supposed, used to, traced, as requested,
               sent a request, sent the request, added up, summed up, totted up, fully booked, booked up, booked solid, all booked up,
               is now in transit, is now in stock, written for, is out of, are out of, is booked through, was booked through,
               is booked under, was booked under, is booked with, was booked with, was booked in, requested access, shared what,
               informed myself, moved on, made a mistake, made an error, recorded your, replied to your, replied to each,
               raised the issue of, raised the question, put together a list, gone through the, gone through your, gone through all,
               gone through each, gone through every, went through the, went through your, went through all, went through each,
               went through every]
  part: [detail, details, request, requests, links, changes, steps, process, number, title, name, description, link, list, info, information, time, date, copy, id,
         status, version, step, body, setting, settings]
  neutral: [or, 0 failed, 0 failures, 0 missing, no problem, no worries, no longer need, no longer needed, not only, i can confirm,
            please note, please be advised, let you know, by email, by mistake, by me, by default, could not find any, couldn't find any,
            titled, called, named, due, containing, including, using, ending, in order to, my apologies, thanks, thank you, sure, great,
            perfect, good news, great news, okay, tomorrow, next, text, missing piece, as a result, let me know, let us know, you know,
            so far, shared with me, a minute ago, a moment ago, moments ago, seconds ago, by an hour, by half, by a day, by a week,
            by a month]
  done_before: [was able to, were able to, been able to, managed to]
