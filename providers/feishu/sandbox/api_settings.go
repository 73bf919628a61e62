package sandbox

import (
	"maps"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// setting is one of a document's sharing settings, by the name that version 2 of the API gives it.
type setting string

const (
	linkSharing      setting = "link_share_entity"
	externalAccess   setting = "external_access_entity"
	whoManagesGrants setting = "manage_collaborator_entity"
	whoShares        setting = "share_entity"
	whoDownloads     setting = "security_entity"
	whoCopies        setting = "copy_entity"
	whoComments      setting = "comment_entity"
)

const (
	open         = "open"
	closed       = "closed"
	onlyManagers = "collaborator_full_access"
)

// settingValues holds the values of each setting, with its default first.
var settingValues = map[setting][]string{
	linkSharing: {
		closed, "tenant_readable", "tenant_editable", "anyone_readable", "anyone_editable",
		"partner_tenant_readable", "partner_tenant_editable",
	},
	externalAccess:   {closed, open, "allow_share_partner_tenant"},
	whoManagesGrants: {"collaborator_can_edit", "collaborator_can_view", onlyManagers},
	whoShares:        {"anyone", "same_tenant"},
	whoDownloads:     {"anyone_can_view", "anyone_can_edit", "only_full_access"},
	whoCopies:        {"anyone_can_view", "anyone_can_edit", "only_full_access"},
	whoComments:      {"anyone_can_view", "anyone_can_edit"},
}

// settings holds a value for every setting, or only those that a call changes.
type settings map[setting]string

func defaultSettings() settings {
	defaults := settings{}
	for name, values := range settingValues {
		defaults[name] = values[0]
	}
	return defaults
}

func checkLinkSharing(value string) error {
	if !slices.Contains(settingValues[linkSharing], value) {
		return phrase.Errorf("link sharing cannot be %q; use one of %v", value, settingValues[linkSharing])
	}
	return nil
}

func (all settings) setLinkSharing(value string) error {
	if err := checkLinkSharing(value); err != nil {
		return err
	}
	all[linkSharing] = value
	return nil
}

// linkLevel is what the link gives a member of the tenant.
func (all settings) linkLevel() level {
	switch {
	case strings.HasSuffix(all[linkSharing], "_editable"):
		return edit
	case strings.HasSuffix(all[linkSharing], "_readable"):
		return view
	}
	return noAccess
}

// show writes the settings in the version of the API that was called.
func (all settings) show(c *call) object {
	shown := object{}
	for name, value := range all {
		shown[string(name)] = value
	}
	if !c.isVersion1() {
		return shown
	}
	if value, ok := all[externalAccess]; ok {
		shown["external_access"] = value == open
		shown["invite_external"] = value == open
	}
	if all[whoManagesGrants] == onlyManagers {
		shown[string(whoShares)] = "only_full_access"
	}
	for _, name := range []setting{externalAccess, whoManagesGrants, whoCopies} {
		delete(shown, string(name))
	}
	return shown
}

func (c *call) isVersion1() bool { return strings.Contains(c.route.pattern, "/v1/") }

func (s *Server) getSettings(c *call) (object, *refusal) {
	it, refused := s.openShared(c, view)
	if refused != nil {
		return nil, refused
	}
	shown := it.settings.show(c)
	shown["lock_switch"] = it.locked
	return object{"permission_public": shown}, nil
}

// changeSettings changes the settings that the call gives, and answers with those alone.
func (s *Server) changeSettings(c *call) (object, *refusal) {
	it, refused := s.openShared(c, manage)
	if refused != nil {
		return nil, refused
	}
	var sent object
	if c.decode(&sent) != nil {
		return nil, errValidation
	}
	if c.isVersion1() {
		sent = asVersion2(sent)
	}
	changes := settings{}
	for name, allowed := range settingValues {
		given, ok := sent[string(name)]
		if !ok {
			continue
		}
		value, _ := given.(string)
		if !slices.Contains(allowed, value) {
			return nil, errValidation
		}
		changes[name] = value
	}
	c.apply(func() { maps.Copy(it.settings, changes) })
	return object{"permission_public": changes.show(c)}, nil
}

// asVersion2 translates the body of a call to version 1, and leaves out what only version 2 can set.
func asVersion2(sent object) object {
	translated := object{}
	for _, name := range []setting{linkSharing, whoShares, whoDownloads, whoComments} {
		if value, ok := sent[string(name)]; ok {
			translated[string(name)] = value
		}
	}
	switch sent["external_access"] {
	case true:
		translated[string(externalAccess)] = open
	case false:
		translated[string(externalAccess)] = closed
	}
	switch sent[string(whoShares)] {
	case "only_full_access":
		delete(translated, string(whoShares))
		translated[string(whoManagesGrants)] = onlyManagers
	case "anyone", "same_tenant":
		translated[string(whoManagesGrants)] = settingValues[whoManagesGrants][0]
	}
	return translated
}
