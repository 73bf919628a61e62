package sandbox

// tokenLifetime is what a client is told, in seconds. The token itself lasts until [Server.ExpireToken].
const tokenLifetime = 7200

func (s *Server) tenantToken(c *call) (object, *refusal) {
	var body struct {
		ID     string `json:"app_id"`
		Secret string `json:"app_secret"`
	}
	if c.decode(&body) != nil || body.ID != s.tenant.AppID {
		return nil, errTokenParam
	}
	if body.Secret != s.tenant.AppSecret {
		return nil, errWrongSecret
	}
	return object{"tenant_access_token": s.appToken, "expire": tokenLifetime}, nil
}

func (s *Server) userInfo(c *call) (object, *refusal) {
	if c.caller == s.app {
		return nil, errTenantToken
	}
	return c.caller.profile(), nil
}

func (s *Server) botInfo(c *call) (object, *refusal) {
	if c.caller != s.app {
		return nil, errUserToken
	}
	return object{"bot": object{"activate_status": 2, "app_name": s.app.name, "open_id": s.app.id}}, nil
}
