"""Hosting platforms."""

from __future__ import annotations

from carnet.gate.risk.rules import reasons
from carnet.gate.risk.table import Rule

RULES = (
    Rule(
        "hosting.destroy",
        "data.destroy",
        reasons.DELETES_DATA,
        """heroku pg:reset|apps:destroy|destroy|addons:destroy|pg:backups:restore|pg:backups:delete
        fly|flyctl apps|volumes|volume|vol|postgres destroy|delete
        fly|flyctl destroy
        firebase firestore:delete|database:remove|firestore:databases:delete
        wrangler d1|r2|kv|kv:*|queues ... delete !--local
        supabase db reset !--local
        supabase projects|branches delete
        netlify|netlify-cli|ntl sites:delete
        vercel project|projects rm|remove
        railway delete
        turso db destroy
        sanity dataset delete
        atlas clusters|projects delete
        neonctl|neon|pscale projects|databases|database|branches|branch delete""",
        ("heroku pg:reset -a shop", "firebase firestore:delete -r users", "wrangler r2 bucket delete media"),
        ("heroku pg:info", "fly volumes list", "wrangler kv key delete a --local"),
    ),
    Rule(
        "hosting.deploy",
        "deploy",
        reasons.DEPLOYS,
        """vercel|vc $ !-v
        vercel|vc deploy|redeploy|promote|rollback|remove|rm|.|./* !status
        vercel|vc --prod !build|ls|list|pull|inspect|logs
        vercel|vc env|alias|domains|dns add|rm|set|remove
        netlify|netlify-cli|ntl deploy|env:set|env:unset|env:import
        firebase|firebase-tools deploy|hosting:channel:deploy|hosting:disable|functions:delete|*:rollouts:create
        fly|flyctl deploy|launch !--build-only|--no-deploy
        fly|flyctl scale|secrets|machine|machines|apps count|vm|memory|set|unset|import|run|stop|restart|destroy|update
        heroku builds:create
        heroku container:push|container:release|rollback|releases:rollback|config:set|config:unset|pipelines:promote
        heroku ps:restart|restart|ps:stop|maintenance:on|maintenance:off|addons:create|apps:create|create
        heroku ps:scale|scale *=*
        wrangler deploy|publish|rollback|delete
        wrangler pages|versions|triggers deploy|publish
        wrangler secret put|delete|bulk
        wrangler d1 migrations apply --remote
        serverless|sls|sst|arc|chalice deploy|remove|rollback|delete ...!list $
        supabase db|config push !--local
        supabase functions|secrets deploy|delete|set|unset
        railway up|down|redeploy
        amplify push|publish|delete
        eb deploy|create|terminate|setenv|swap
        kamal deploy|redeploy|setup|rollback|remove
        cap * deploy|deploy:rollback
        zappa deploy|update|undeploy
        copilot ... deploy $
        dokku apps:destroy|ps:rebuild|ps:restart|config:set
        render deploys create
        convex|modal|deployctl|caprover|dep|mina|docusaurus|gradio|cog|ng|hugo|prefect|hexo deploy
        deno|swa|sanity|astro|partykit|trigger.dev|shuttle|spin|clasp|anchor|vapor|bentoml deploy
        cargo shuttle|lambda deploy
        fastly compute deploy|publish
        koyeb app|apps|service|services create|update|redeploy|delete
        platform|upsun push|redeploy
        sf project deploy start|quick
        supabase migration up --linked
        databricks bundle deploy|destroy
        shopify app|theme|hydrogen deploy|push|publish
        eas submit|update|deploy
        eas build --auto-submit
        fastlane ... deploy|release|beta|deliver|supply|upload_to_*
        func azure functionapp publish
        cf push|delete|restage
        mkdocs gh-deploy
        gh-pages|surge !--version|list|whoami|login""",
        ("vercel --prod", "fly deploy", "heroku config:set A=1", "wrangler pages deploy dist", "cap production deploy"),
        ("vercel build --prod", "vercel env pull", "fly status", "netlify dev", "wrangler deployments list"),
    ),
)
